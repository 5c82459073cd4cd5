package feed

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
	"weak"

	"github.com/feed/feed/internal/lru"
)

// A cache is what a Handler remembers: the page that each URL last served,
// and each recent body under its digest, so that it is compressed only once.
type cache struct {
	generation atomic.Uint64 // counts the calls of Invalidate

	mu    sync.Mutex
	pages lru.Cache[*page] // by cacheKey or by digest; only the first has a colon
}

// A page is what a URL serves. It does not change once it is in the cache.
type page struct {
	body       *body
	shared     weak.Pointer[body] // under a digest: the body, for as long as some page holds it
	links      []string           // Link headers
	changed    time.Time          // the second in which the URL began to serve body
	modified   string             // the same, as a header
	expires    time.Time
	generation uint64
}

// A body is the bytes of a page.
type body struct {
	plain   []byte
	gzipped func() []byte
	digest  [sha256.Size]byte
	etags   [2]string // of plain and of gzipped
}

// An answer is a page, and a moment at which it was its URL's latest.
type answer struct {
	*page
	now time.Time
}

func (a answer) isFresh(generation uint64) bool {
	return a.page != nil && a.generation >= generation && a.now.Before(a.expires)
}

// lastModified returns the header, or "" while another change could still
// come in the same second and be mistaken for this one.
func (a answer) lastModified() string {
	if a.now.Unix() <= a.changed.Unix() {
		return ""
	}
	return a.modified
}

func (c *cache) get(key string) answer {
	c.mu.Lock()
	defer c.mu.Unlock()
	return answer{c.pages.Get(key), time.Now()}
}

// put makes p the page of a URL, unless it has one from after a later Invalidate.
func (c *cache) put(key string, p *page, limit int) answer {
	c.mu.Lock()
	defer c.mu.Unlock()
	old, now := c.pages.Get(key), time.Now()
	switch {
	case old != nil && old.generation > p.generation:
		return answer{old, now}
	case old != nil && old.body.digest == p.body.digest:
		p.changed, p.modified = old.changed, old.modified
	default:
		p.changed, p.modified = now, now.UTC().Format(http.TimeFormat)
	}
	c.store(key, p, limit)
	return answer{p, now}
}

// drop forgets the page of a URL, unless it is from after a later Invalidate.
func (c *cache) drop(key string, generation uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if p := c.pages.Get(key); p != nil && p.generation <= generation {
		c.pages.Delete(key)
	}
}

func (c *cache) store(key string, p *page, limit int) {
	size := 1024 + len(key)
	if p.body != nil {
		size += 2 * len(p.body.plain) // the compressed body may be made later, so room is kept for it now
	}
	c.pages.Put(key, p, size, cmp.Or(limit, 64<<20))
}

// intern returns a body with the given bytes, a known one if it can.
// A private body will be no URL's page, so it is held under its digest.
func (c *cache) intern(key string, data []byte, private bool, limit int) *body {
	// Comparing is far cheaper than hashing, and most polls find no change.
	if a := c.get(key); a.page != nil && bytes.Equal(a.body.plain, data) {
		return a.body
	}
	// The hash must be a strong one: a collision would hand one user another's feed.
	digest := sha256.Sum256(data)
	name := hex.EncodeToString(digest[:])
	c.mu.Lock()
	defer c.mu.Unlock()
	if p := c.pages.Get(name); p != nil {
		if b := p.shared.Value(); b != nil {
			return b
		}
	}
	b := &body{plain: bytes.Clone(data), digest: digest, etags: [2]string{`"` + name[:32] + `"`, `"` + name[:32] + `-gzip"`}}
	b.gzipped = sync.OnceValue(func() []byte { return compress(b.plain) })
	p := &page{shared: weak.Make(b)}
	if private {
		p.body = b
	}
	c.store(name, p, limit)
	return b
}

var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func compress(data []byte) []byte {
	z := compressors.Get().(*gzip.Writer)
	defer compressors.Put(z)
	var b bytes.Buffer
	z.Reset(&b)
	_, _ = z.Write(data) // a Buffer does not fail
	_ = z.Close()
	return b.Bytes()
}
