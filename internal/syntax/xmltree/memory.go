package xmltree

import (
	"strings"
	"sync"
)

// A memory holds the buffers and nodes that one parse leaves for the next.
// Garbage collecting a tree would otherwise take as long as building it.
type memory struct {
	open     []frame
	written  []writtenAttr // those of the current start tag
	text     []byte        // the current run of text
	scratch  []byte
	children []*Node // those of all the open elements
	names    map[string]*Name
	spaces   map[string]string // by prefix
	recent   [256]*Name        // see parser.slot
	nameSlab slab[Name]
	nodes    slab[Node]
	attrs    slab[Attr]
	lists    slab[*Node]
}

var memories = sync.Pool{New: func() any {
	return &memory{names: map[string]*Name{}, spaces: map[string]string{}}
}}

func (m *memory) free() {
	// One giant document must not leave its memory behind for every small one.
	hasLongText := cap(m.text)+cap(m.scratch) > 8<<20
	hasManyNames := max(len(m.names), len(m.spaces), cap(m.written)) > 1000
	if hasLongText || hasManyNames || len(m.nodes.blocks)+len(m.attrs.blocks) > 500 {
		return
	}
	m.open, m.text, m.children = m.open[:0], m.text[:0], m.children[:0]
	clear(m.open[:cap(m.open)]) // they point into the document
	clear(m.written[:cap(m.written)])
	clear(m.names)
	clear(m.spaces)
	clear(m.recent[:])
	m.nameSlab.reset()
	m.nodes.reset()
	m.attrs.reset()
	m.lists.reset()
	memories.Put(m)
}

// longText is the length from which a copy gets an allocation of its own.
const longText = 512

// keep returns a copy of s. Short copies share small blocks, which saves an
// allocation for each.
func (p *parser) keep(s string) string {
	if len(s) >= longText {
		return strings.Clone(s)
	}
	return p.copies.String([]byte(s))
}

// keepText is like keep, but does not copy indentation, which is half of the texts in a feed.
func (p *parser) keepText(s string) string {
	for _, indent := range [...]string{"\n                ", "\n\t\t\t\t\t\t\t\t"} {
		if strings.HasPrefix(indent, s) {
			return indent[:len(s)]
		}
	}
	return p.keep(s)
}

// A slab hands out short slices of a few long ones.
type slab[T any] struct {
	blocks [][]T
	used   int // how many blocks
	rest   []T // of the last of those
}

const blockSize = 256

// take returns n zero elements.
func (s *slab[T]) take(n int) []T {
	if n > blockSize/4 {
		return make([]T, n)
	}
	if len(s.rest) < n {
		if s.used == len(s.blocks) {
			s.blocks = append(s.blocks, make([]T, blockSize))
		}
		s.rest = s.blocks[s.used]
		s.used++
	}
	taken := s.rest[:n:n]
	s.rest = s.rest[n:]
	return taken
}

func (s *slab[T]) reset() {
	for i, b := range s.blocks[:s.used] {
		if i == s.used-1 {
			b = b[:blockSize-len(s.rest)]
		}
		clear(b)
	}
	s.used, s.rest = 0, nil
}
