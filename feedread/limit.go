package feedread

import (
	"errors"
	"fmt"
	"slices"

	"github.com/feed/feed/feedread/internal/jsontree"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// DefaultMaxSize is the size of the largest document that is read by default.
const DefaultMaxSize = 64 << 20

// ErrLimit is wrapped by the error for a document that is too large, is nested
// too deeply, has too many parts, or would grow too much when written as a feed.
var ErrLimit = errors.New("past a limit")

func (p Parser) maxSize() int64 {
	if p.MaxSize <= 0 {
		return DefaultMaxSize
	}
	return min(p.MaxSize, 1<<56)
}

func pastLimit(cause error) error { return fmt.Errorf("feedread: %w: %w", ErrLimit, cause) }

func errLimit[T int | int64](format string, limit T) error {
	return pastLimit(fmt.Errorf(format, limit))
}

func errTooLarge(limit int64) error {
	return errLimit("the document is larger than %d bytes", limit)
}

// limits bounds the memory and time that one document can take, both in the
// reader and in whatever checks or encodes the result.
//
// A short document can stand for a very long feed: escaping multiplies text,
// and a base URL, a namespace or indentation is repeated at each use. So the
// reader estimates that length from above, and counts each part against
// maxExpanded before it builds the part.
type limits struct {
	maxSize     int64 // at least DefaultMaxSize; the other limits grow with it
	maxNodes    int
	maxExpanded int64
	expanded    int64 // the estimate so far
}

// reserve makes room for n more items, unless that is too many.
func (r *reader) reserve(n int) error {
	if most := r.maxNodes / 8; len(r.Channel.Items)+n > most {
		return errLimit("the feed has more than %d items", most)
	}
	r.Channel.Items = slices.Grow(r.Channel.Items, n)
	r.ItemLines = slices.Grow(r.ItemLines, n)
	return nil
}

// expand adds n bytes to the estimate, and reports whether it is still within the limit.
func (l *limits) expand(n int64) bool {
	l.expanded += n
	return l.expanded <= l.maxExpanded
}

// checkExpanded returns an error if the estimate is past the limit.
func (l *limits) checkExpanded() error {
	if l.expanded <= l.maxExpanded {
		return nil
	}
	return errLimit("the document would expand to more than %d bytes once its text is escaped, "+
		"its relative URLs are made absolute, and its elements, "+
		"links and namespaces are written out", l.maxExpanded)
}

// keptCost is what an element or a member that is kept as an extension counts
// for, besides its text. It is about the memory that one takes.
const keptCost = 160

// Text that is shorter than this is not worth scanning for the estimate.
const smallText = 256 << 10

// countSource sets the limit for a document, and counts its text.
func (l *limits) countSource(src string) error {
	size := int64(len(src))
	l.maxExpanded = min(2*l.maxSize, l.maxSize/4+32*size)
	if size > 4*smallText {
		size = escapedLen(src)
	}
	l.expand(size)
	return l.checkExpanded()
}

// escapedLen estimates the length of s when it is escaped as HTML and then as
// XML, which turns "&" into "&amp;amp;" and a line break into "&lt;br&gt;".
func escapedLen(s string) int64 {
	n := int64(len(s))
	for i := range len(s) {
		n += int64(escapeCost[s[i]])
	}
	return n
}

var escapeCost = [256]uint8{'&': 8, '<': 7, '>': 7, '"': 8, '\'': 8, '\n': 9, '\t': 4, '\\': 8}

// percentCost estimates what percent-encoding adds to a URL, with the copies
// made along the way.
func percentCost(s string) (n int64) {
	if uri.IsPlain(s) {
		return 0
	}
	for i := range len(s) {
		if isPercentEncoded(s[i]) {
			n += percentEscapeCost
		}
	}
	return n
}

const percentEscapeCost = 8

func isPercentEncoded(c byte) bool {
	return c <= ' ' || c >= '{' || ('[' <= c && c <= '^') || c == '`' || c == '%' || c == '#'
}

// countValue counts a long value. Prose may hold URLs, and anything else may be one.
func (l *limits) countValue(s string, isProse bool) {
	switch {
	case len(s) <= smallText:
	case isProse:
		l.expand(percentCostInHTML(s))
	default:
		l.expand(percentCost(s))
	}
}

// holdsProse reports whether the text of an element or a member of this name is never used
// as a URL.
func holdsProse(name string) bool {
	switch name {
	case "description", "encoded", "content", "summary", "content_html", "content_text":
		return true
	}
	return false
}

// percentCostInHTML is the percentCost of whatever in s may be the value of an attribute.
func percentCostInHTML(s string) (n int64) {
	// One may start inside another, if that was only text.
	var quoted, doubleQuoted, unquoted, afterEquals bool
	for i := range len(s) {
		c := s[i]
		if (quoted || doubleQuoted || unquoted) && isPercentEncoded(c) {
			n += percentEscapeCost
		}
		switch {
		case c == '\'':
			quoted = afterEquals
		case c == '"':
			doubleQuoted = afterEquals
		case c <= ' ' || c == '>':
			unquoted = false
		case afterEquals:
			unquoted = true
		}
		afterEquals = c == '=' || (afterEquals && c <= ' ')
	}
	return n
}

// countXML counts the indentation and the namespaces of a tree.
func (l *limits) countXML(n *xmltree.Node, depth int64, inProse bool) {
	const usualNamespace = 64 // the length up to which an element's own cost covers it
	l.expand(4*depth + int64(max(0, len(n.Space)-usualNamespace)))
	isProse := holdsProse(n.Local) || (inProse && n.Space == ns.XHTML.URI)
	l.countValue(n.Text, isProse)
	for _, a := range n.Attrs {
		l.expand(int64(max(0, len(a.Space)-usualNamespace)))
		if len(a.Value) > 256 {
			l.expand(percentCost(a.Value))
		}
	}
	for _, c := range n.Children {
		l.countXML(c, depth+1, isProse)
		l.countValue(c.Tail, isProse)
	}
}

// countJSON counts the indentation of a tree.
func (l *limits) countJSON(v *jsontree.Value, depth int64) {
	l.expand(4 * depth)
	l.countValue(v.Text, holdsProse(v.Name))
	for i := range v.Children {
		l.countJSON(&v.Children[i], depth+1)
	}
}

// countItems counts what the encoder repeats for each item: RSS 1.0 writes its
// ID or link three times, and the channel's are the source of those it lacks.
// The encoder also resolves the URLs that the reader had no base for.
func (r *reader) countItems() {
	c := r.Channel
	channel := max(urlCost(c.Link), urlCost(c.Self), urlCost(c.ID))
	longest := channel
	for i := range c.Items {
		it := &c.Items[i]
		link := urlCost(it.Link)
		longest = max(longest, link)
		r.expand(2 * (channel + urlCost(it.ID) + link))
	}
	r.expand(r.unresolved * longest)
}

func urlCost(s string) int64 {
	if len(s) <= 256 {
		return int64(len(s))
	}
	return escapedLen(s) + percentCost(s)
}
