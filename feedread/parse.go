package feedread

import (
	"cmp"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/xmltree"
)

// A Parser reads documents. Its zero value is ready to use.
type Parser struct {
	// Base is the address that the document came from, for its relative URLs.
	// Its password and query, if any, are never copied into a result.
	Base string

	// ContentType is the HTTP header that came with the document.
	// Only its charset counts: the kind of document is told from its content.
	ContentType string

	// Charset, if set, names the character set to read the document in, such as
	// "windows-1252". It overrides what the document and ContentType declare.
	Charset string

	// MaxSize bounds the size in bytes, after any gunzipping.
	// If zero, it is DefaultMaxSize.
	MaxSize int64

	// MaxAlike is how many problems of one code and severity are listed.
	// One more then counts the rest. If zero, it is 50.
	MaxAlike int
}

// A Result is a feed that has been read.
type Result struct {
	// Channel can always be encoded: it has a Title, and an absolute Link or Self.
	Channel *feed.Channel

	// Version is "rss0.90", "rss0.91" to "rss0.94", "rss1.0", "rss2.0",
	// "atom0.3", "atom1.0", "json1.0" or "json1.1".
	Version string

	// Format is the one nearest to Version.
	Format feed.Format

	// Problems lists each recovery and doubt, by line. It has an Error for what
	// strict readers refuse. [feed.Channel.Check] finds what is wrong with the values.
	Problems []feed.Problem

	// ChannelLine and ItemLines are where the channel and each of its items start.
	ChannelLine int
	ItemLines   []int
}

// Line returns the line of the item that the Path of a [feed.Problem] lies
// in, or else that of the channel.
func (r *Result) Line(path string) int {
	rest, ok := strings.CutPrefix(path, "Items[")
	index, _, _ := strings.Cut(rest, "]")
	if i, err := strconv.Atoi(index); ok && err == nil && 0 <= i && i < len(r.ItemLines) {
		return r.ItemLines[i]
	}
	return r.ChannelLine
}

// Parse reads a feed with the zero [Parser].
func Parse(r io.Reader) (*Result, error) { return Parser{}.Parse(r) }

// Parse reads a feed in any format, gzipped or not. It fails only if r does,
// with [ErrLimit], or with a [*KindError] if the document is not a feed.
// If r or its gzip stream ends in [io.ErrUnexpectedEOF], what came before is
// read as a feed that is cut off.
func (p Parser) Parse(r io.Reader) (*Result, error) {
	in, err := p.read(r)
	if err != nil {
		return nil, err
	}
	return p.parse(in)
}

func (p Parser) parse(in input) (*Result, error) {
	r, err := p.newReader()
	if err != nil {
		return nil, err
	}
	r.tap = in.tap
	src, err := r.decode(in.data, p, KindFeed)
	if err != nil {
		return nil, err
	}
	if start := jsonStart(src); start >= 0 {
		err = r.jsonFeed(src, start)
	} else {
		err = r.tree(src, KindFeed, r.xmlFeed)
	}
	if err := cmp.Or(err, r.checkRoom()); err != nil {
		return nil, cmp.Or(in.cut, err)
	}
	r.noteCut(in, src)
	r.complete()
	r.Problems = r.problems()
	return new(r.Result), nil
}

// A reader holds the state of reading one document.
type reader struct {
	Result
	report
	origin   string                           // Parser.Base, fit to resolve against
	base     struct{ url, link, self string } // the last fallbackBase, and what it was made of
	maxSize  int64
	maxNodes int
	room     int64 // how many more bytes making URLs absolute may add

	// Only XML has these.
	tap       *xmltree.Tap
	own       string // the namespace of the format's own elements
	isLegal   bool   // the text is known to have only characters that XML allows
	respelled map[string]bool
	listed    map[string]bool // the items in the rdf:Seq of RSS 1.0, if there is one
}

func (p Parser) newReader() (*reader, error) {
	// Real feeds spend well over 32 bytes on each element and attribute.
	size := max(p.maxSize(), DefaultMaxSize)
	r := &reader{maxSize: size, maxNodes: int(min(size/32, 1<<30)), room: size}
	r.Channel, r.index, r.maxAlike = new(feed.Channel), -1, cmp.Or(max(p.MaxAlike, 0), defaultMaxAlike)
	if p.Base != "" {
		if r.origin = public(uri.Resolve("", p.Base)); !uri.HasHost(r.origin) {
			return nil, errors.New("feedread: the base must be an absolute URL, such as https://example.com/feed.xml")
		}
	}
	return r, nil
}

// add appends an item that starts on the given line, and has read fill it.
// Cut says that the document ends inside it.
func (r *reader) add(line int, cut bool, read func(*feed.Item)) {
	c := r.Channel
	r.index = len(c.Items)
	c.Items, r.ItemLines = append(c.Items, feed.Item{}), append(r.ItemLines, line)
	it := &c.Items[r.index]
	before := len(r.found)
	read(it)

	// An item that has lost its ID would be shown again once it arrives whole.
	knownByLink := r.index == 0 || c.Items[r.index-1].ID == "" || c.Items[r.index-1].ID == c.Items[r.index-1].Link
	if cut && it.ID == "" && (it.Link == "" || !knownByLink) {
		c.Items, r.ItemLines, r.found, r.index = c.Items[:r.index], r.ItemLines[:r.index], r.found[:before], -1
		r.note(feed.Warning, "cut-item", line, "", "the last item is cut off before its ID, so it is left out; serve the whole document")
	} else if cut {
		r.note(feed.Info, "cut-item", line, "", "the last item is cut off, so it may lack its text or date; serve the whole document")
	}
	r.index = -1
}
