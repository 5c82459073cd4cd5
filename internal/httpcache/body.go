package httpcache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"hash/maphash"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/klauspost/compress/flate"
)

// A body is the bytes of a document.
//
// A large one is in two pieces, cut where its entries begin. Documents often
// give their own URL before that point, and any client can make up a query
// string. With the cut, they all still share one copy of the entries.
type body struct {
	pieces         []*piece
	etag, gzipETag string
	gzipped        func() [][]byte // chunks that make up the gzip file

	// These are set if the document is divisible.
	lists   [][]int  // Document.Lists
	entries []uint64 // a hash of each entry
}

// minCut is the size from which a body is cut. Each piece is compressed on its
// own, which adds about 100 bytes.
const minCut = 32 << 10

// A piece is a run of bytes that bodies share.
type piece struct {
	data     []byte
	digest   digest
	deflated func() []byte
}

// A digest is a strong hash, since a collision would give one user another's document.
type digest = [sha256.Size]byte

// size includes room for the compressed bytes, which may be made later.
func (p *piece) size() int { return 2 * len(p.data) }

func (b *body) size() (n int) {
	for _, p := range b.pieces {
		n += p.size()
	}
	return n
}

var entrySeed = maphash.MakeSeed()

// newBody returns a body with the bytes of doc. The page old, which may be nil,
// is likely to have the same ones, and comparing is cheaper than hashing.
func newBody(doc Document, old *page) *body {
	runs := [][]byte{doc.Body}
	if len(doc.Body) >= minCut && len(doc.Lists) > 0 {
		cut := doc.Lists[len(doc.Lists)-1][0]
		runs = [][]byte{doc.Body[:cut], doc.Body[cut:]}
	}
	same := func(p *piece, run []byte) bool { return bytes.Equal(p.data, run) }
	if old != nil && slices.EqualFunc(old.pieces, runs, same) && (old.entries != nil) == doc.Divisible {
		return old.body
	}

	b, hash := new(body), sha256.New()
	for _, run := range runs {
		p := intern(run)
		b.pieces = append(b.pieces, p)
		hash.Write(p.digest[:])
	}
	name := hex.EncodeToString(hash.Sum(nil)[:16])
	b.etag, b.gzipETag = `"`+name+`"`, `"`+name+`-gzip"`
	b.gzipped = sync.OnceValue(b.gzip)
	if doc.Divisible {
		for _, list := range doc.Lists {
			b.lists = append(b.lists, slices.Clone(list))
		}
		list := doc.Lists[len(doc.Lists)-1]
		b.entries = make([]uint64, len(list)-1)
		for i := range b.entries {
			b.entries[i] = maphash.Bytes(entrySeed, trimComma(doc.Body[list[i]:list[i+1]]))
		}
	}
	return b
}

// pieces finds each piece that is still in memory, whether a store holds it or
// only a response to a slow client.
var pieces = struct {
	sync.Mutex
	byDigest map[digest]weak.Pointer[piece]
}{byDigest: map[digest]weak.Pointer[piece]{}}

// intern returns the piece that has the given bytes.
func intern(run []byte) *piece {
	sum := sha256.Sum256(run)
	pieces.Lock()
	defer pieces.Unlock()
	if p := pieces.byDigest[sum].Value(); p != nil {
		return p
	}
	data := bytes.Clone(run)
	p := &piece{data, sum, sync.OnceValue(func() []byte { return deflate(data) })}
	pieces.byDigest[sum] = weak.Make(p)
	runtime.AddCleanup(p, func(sum digest) {
		pieces.Lock()
		defer pieces.Unlock()
		if pieces.byDigest[sum].Value() == nil {
			delete(pieces.byDigest, sum)
		}
	}, sum)
	return p
}

// appendPlain appends the chunks that make up the uncompressed body.
func (b *body) appendPlain(chunks [][]byte) [][]byte {
	for _, p := range b.pieces {
		chunks = append(chunks, p.data)
	}
	return chunks
}

// gzip frames the compressed pieces as one gzip member (RFC 1952). A member
// for each piece would be legal too, but many clients read only the first.
func (b *body) gzip() [][]byte {
	chunks := [][]byte{{0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff}}
	var crc, size uint32
	for _, p := range b.pieces {
		chunks = append(chunks, p.deflated())
		crc = crc32.Update(crc, crc32.IEEETable, p.data)
		size += uint32(len(p.data))
	}
	end := []byte{3, 0} // an empty final block
	end = binary.LittleEndian.AppendUint32(end, crc)
	end = binary.LittleEndian.AppendUint32(end, size)
	return append(chunks, end)
}

// level makes real feeds 2 to 3% larger than compress/gzip does, in 40% of the time.
const level = 6

var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, level) // the level is valid
	return w
}}

// deflate compresses data into blocks that more blocks can follow.
func deflate(data []byte) []byte {
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	var b bytes.Buffer
	w.Reset(&b)
	_, _ = w.Write(data) // a Buffer does not fail
	_ = w.Flush()
	return b.Bytes()
}

// without returns the bytes of b, less the entries that base has too.
func (b *body) without(base *body) []byte {
	known := make(map[uint64]bool, len(base.entries))
	for _, hash := range base.entries {
		known[hash] = true
	}
	all := bytes.Join(b.appendPlain(nil), nil)
	var out []byte
	end := 0
	for _, list := range b.lists {
		out = append(out, all[end:list[0]]...)
		start := len(out)
		for i, hash := range b.entries {
			switch entry := all[list[i]:list[i+1]]; {
			case known[hash]:
			case len(out) == start:
				out = append(out, trimComma(entry)...)
			default:
				out = append(out, entry...)
			}
		}
		end = list[len(list)-1]
	}
	return append(out, all[end:]...)
}

func trimComma(entry []byte) []byte { return bytes.TrimPrefix(entry, []byte(",")) }
