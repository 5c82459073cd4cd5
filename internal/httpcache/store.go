package httpcache

import (
	"container/list"
	"net/http"
	"time"
)

// Each 512 of MaxBytes allows one record. Records are small, and answer most
// polls without a body, so a body never evicts one. Dates may take a sixteenth,
// and bodies have all that is left. The sizes are those on the heap, and include
// the empty slots of a map whose keys come and go.
const (
	bytesPerRecord, recordSize = 512, 320
	dateShare, dateSize        = 16, 40
)

// A record describes the latest document of a key.
type record struct {
	etag     digest // zero if the document has been refused
	modified int64  // Last-Modified, in Unix time; zero if there is none yet

	// These say when the document can be reused.
	version                 digest
	expires                 time.Time // the end of its lifetime
	due                     time.Time // Document.Expires
	generation, withdrawals uint64    // the cache's counts when Version or Load was called
}

func (rec *record) isRefused() bool { return rec.etag == digest{} }

// An answer is a record, its body, and a moment at which it was its key's latest.
type answer struct {
	record
	body *body // nil if it has been evicted
	now  time.Time
}

// serves reports whether r can be answered from a: with the body, or with a 304.
func (a answer) serves(r *http.Request) bool {
	if a.body != nil {
		return true
	}
	_, unmodified := a.isUnmodified(r, false)
	return unmodified && !a.now.IsZero() // the zero answer has no document
}

// lookup returns the answer for k, expired or not. It is zero if there is none
// from after the last Invalidate.
func (c *Cache) lookup(k key) answer {
	c.mu.Lock()
	defer c.mu.Unlock()
	rec := c.records.get(k.id)
	if rec == nil || rec.isRefused() || rec.generation != c.generation {
		return answer{}
	}
	if rec.withdrawals != c.withdrawals[k.audience] {
		rec.expires = time.Time{} // too long ago to be served stale
	}
	return c.answerOf(k, rec, c.bodies.get(rec.etag))
}

// keep makes a the latest answer for k. The caller holds c.mu.
func (c *Cache) keep(k key, a answer) answer {
	rec := new(a.record)
	rec.generation = c.generation
	if old := c.records.get(k.id); old != nil && old.etag == a.etag {
		rec.modified = old.modified
	}
	c.records.put(k.id, rec, recordSize, c.MaxBytes/bytesPerRecord*recordSize)
	c.keepBody(a.body)
	return c.answerOf(k, rec, a.body)
}

// keepBody stores b, which may be nil, in the room that is left. The caller holds c.mu.
func (c *Cache) keepBody(b *body) {
	room := c.MaxBytes - c.MaxBytes/dateShare - c.records.size
	if b != nil {
		c.bodies.put(b.etag, b, b.size, room)
	}
	c.bodies.trim(room)
}

// storedBody returns the body that has an ETag, or nil.
func (c *Cache) storedBody(etag digest) *body {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bodies.get(etag)
}

// answerOf returns the answer of a stored record, which it dates if it can.
// The caller holds c.mu.
func (c *Cache) answerOf(k key, rec *record, b *body) answer {
	now := time.Now()
	isBehindClient := rec.modified <= maxSerial && rec.modified < k.since
	if rec.modified == 0 || isBehindClient {
		rec.modified = c.dates.next(k, rec.etag, now.Unix(), c.MaxBytes/dateShare/dateSize)
	}
	return answer{*rec, b, now}
}

// forget withdraws the document of k, which has been refused.
//
// The cache cannot tell which other URLs have the same feed, so all the documents
// of k's audience expire, and none of them is served stale. A refusal of what is
// not being served withdraws nothing, since crawlers cause those all day.
func (c *Cache) forget(k key) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if rec := c.records.get(k.id); rec != nil && !rec.isRefused() {
		*rec = record{}
		c.withdrawals[k.audience]++
	}
}

// An lru holds values and their sizes, and evicts the least recently used.
type lru[V any] struct {
	elements map[digest]*list.Element
	order    list.List // of *entry[V], the most recently used first
	size     int
}

type entry[V any] struct {
	key   digest
	value *V
	size  int
}

// get returns the value of a key, or nil.
func (l *lru[V]) get(key digest) *V {
	e := l.elements[key]
	if e == nil {
		return nil
	}
	l.order.MoveToFront(e)
	return e.Value.(*entry[V]).value
}

// put stores a value, unless it is over the limit by itself and would evict all
// the others in vain. The values of one key must have the same size.
func (l *lru[V]) put(key digest, value *V, size, limit int) {
	if e := l.elements[key]; e != nil {
		e.Value.(*entry[V]).value = value
		l.order.MoveToFront(e)
	} else if size <= limit {
		if l.elements == nil {
			l.elements = map[digest]*list.Element{}
		}
		l.elements[key] = l.order.PushFront(&entry[V]{key, value, size})
		l.size += size
		l.trim(limit)
	}
}

// trim evicts values until their size is within limit.
func (l *lru[V]) trim(limit int) {
	for l.size > max(limit, 0) {
		e := l.order.Remove(l.order.Back()).(*entry[V])
		delete(l.elements, e.key)
		l.size -= e.size
	}
}
