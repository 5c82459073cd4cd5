// Package lru is a cache that is bounded by the size of its values,
// not by their number.
package lru

import "container/list"

// A Cache forgets the values that were used least recently.
// The zero value is empty and ready. It is not safe for concurrent use.
type Cache[V any] struct {
	entries map[string]*list.Element
	order   list.List // of *entry[V], the most recently used first
	size    int
}

type entry[V any] struct {
	key   string
	value V
	size  int
}

// Get returns the value stored under key, or the zero value.
func (c *Cache[V]) Get(key string) (value V) {
	if e := c.entries[key]; e != nil {
		c.order.MoveToFront(e)
		value = e.Value.(*entry[V]).value
	}
	return value
}

// Put stores a value of the given size, then forgets others until the total
// is within limit. A value that is over the limit by itself is not stored.
func (c *Cache[V]) Put(key string, value V, size, limit int) {
	c.Delete(key)
	if size > limit {
		return
	}
	if c.entries == nil {
		c.entries = map[string]*list.Element{}
	}
	c.entries[key] = c.order.PushFront(&entry[V]{key, value, size})
	for c.size += size; c.size > limit; {
		c.Delete(c.order.Back().Value.(*entry[V]).key)
	}
}

// Delete forgets the value stored under key.
func (c *Cache[V]) Delete(key string) {
	if e := c.entries[key]; e != nil {
		c.size -= c.order.Remove(e).(*entry[V]).size
		delete(c.entries, key)
	}
}
