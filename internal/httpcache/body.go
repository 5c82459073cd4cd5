package httpcache

import (
	"bytes"
	"crypto/sha256"
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// A digest is a strong hash, since a collision would give one user another's document.
type digest [16]byte

func digestOf(data []byte) digest {
	sum := sha256.Sum256(data)
	return digest(sum[:])
}

// A body is the bytes of a document. It does not change, and keys whose
// documents are equal share one.
type body struct {
	etag    digest
	data    []byte
	gzipped func() []byte
	header  http.Header // Document.Header
	lists   [][]int     // Document.Lists
	size    int         // the most memory that it will take
}

// bodyOverhead is the memory that a stored body takes besides its bytes and
// lists. Most of it is the map of headers.
const bodyOverhead = 1 << 10

func newBody(etag digest, doc Document) *body {
	b := &body{etag: etag, data: bytes.Clone(doc.Body), header: doc.Header}
	b.gzipped = sync.OnceValue(func() []byte { return compress(b.data) })
	b.size = bodyOverhead + 2*cap(b.data)     // with room for the gzip, which may be made later
	for _, link := range doc.Header["Link"] { // it may repeat a long URL of the client's
		b.size += 2 * len(link)
	}
	for _, list := range doc.Lists {
		b.lists = append(b.lists, slices.Clone(list))
		b.size += 10 * len(list) // an int each, and the allocator's rounding
	}
	return b
}

// bodyOf returns the stored body that has the bytes of doc, or else a new one.
func (c *Cache) bodyOf(doc Document, k key) *body {
	var previous *body
	c.mu.Lock()
	if rec := c.records.get(k.id); rec != nil {
		previous = c.bodies.get(rec.etag)
	}
	c.mu.Unlock()
	// Most loads find nothing new, and comparing is cheaper than hashing.
	if previous != nil && previous.equals(doc) {
		return previous
	}

	hash := sha256.New()
	_ = doc.Header.Write(hash) // a hash does not fail
	hash.Write(doc.Body)
	etag := digest(hash.Sum(nil))
	if stored := c.storedBody(etag); stored != nil {
		return stored
	}
	return newBody(etag, doc)
}

func (b *body) equals(doc Document) bool {
	return bytes.Equal(b.data, doc.Body) && maps.EqualFunc(b.header, doc.Header, slices.Equal)
}

// level makes real feeds 2 to 3% larger than compress/gzip does, in 40% of the time.
const level = 6

var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, level) // the level is valid
	return w
}}

func compress(data []byte) []byte {
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	var b bytes.Buffer
	w.Reset(&b)
	_, _ = w.Write(data) // a Buffer does not fail
	_ = w.Close()
	return bytes.Clone(b.Bytes()) // without the Buffer's spare room
}
