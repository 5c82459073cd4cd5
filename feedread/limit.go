package feedread

import (
	"errors"
	"fmt"
	"slices"

	"github.com/feed/feed/internal/xmltree"
)

// DefaultMaxSize is the size of the largest document that is read by default.
const DefaultMaxSize = 64 << 20

// ErrLimit is wrapped by the error for a document that is too large, is
// nested more than 200 deep, or has too many parts.
var ErrLimit = errors.New("past a limit")

func (p Parser) maxSize() int64 {
	if p.MaxSize <= 0 {
		return DefaultMaxSize
	}
	return min(p.MaxSize, 1<<62)
}

func errTooLarge(limit int64) error {
	return fmt.Errorf("feedread: %w: the document is larger than %d bytes", ErrLimit, limit)
}

func (r *reader) errTooMany() error {
	return fmt.Errorf("feedread: %w: the document has more than %d elements, attributes or values", ErrLimit, r.maxNodes)
}

var errTooDeep = fmt.Errorf("feedread: %w: the document is nested more than %d deep", ErrLimit, xmltree.MaxDepth)

// reserve makes room for n items, unless that is too many.
func (r *reader) reserve(n int) error {
	if most := r.maxNodes / 16; len(r.Channel.Items)+n > most {
		return fmt.Errorf("feedread: %w: the feed has more than %d items", ErrLimit, most)
	}
	r.Channel.Items, r.ItemLines = slices.Grow(r.Channel.Items, n), slices.Grow(r.ItemLines, n)
	return nil
}

func (r *reader) checkRoom() error {
	if r.room < 0 {
		return fmt.Errorf("feedread: %w: making the document's relative URLs absolute would make it too large", ErrLimit)
	}
	return nil
}
