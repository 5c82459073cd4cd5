package lru_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed/internal/lru"
)

func TestForgetsTheLeastRecentlyUsed(t *testing.T) {
	var c lru.Cache[int]
	c.Put("a", 1, 4, 10)
	c.Put("b", 2, 4, 10)
	c.Put("b", 3, 4, 10)
	c.Get("a")
	c.Put("c", 4, 4, 10)
	c.Put("huge", 5, 11, 10)
	assert.Equal(t, []int{1, 0, 4, 0}, []int{c.Get("a"), c.Get("b"), c.Get("c"), c.Get("huge")})
}
