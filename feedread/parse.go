package feedread

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/problems"
	"github.com/feed/feed/internal/syntax/uri"
)

// A Parser reads documents. Its zero value is ready to use.
type Parser struct {
	// Base is the address that the document came from, for its relative URLs.
	// Its password and query, if any, are never copied into a result.
	Base string

	// ContentType is the HTTP header that came with the document.
	// Only its charset is used: the format is detected from the content.
	ContentType string

	// Charset, if set, names the character set to read the document in, such as
	// "windows-1252". It overrides what the document and ContentType declare.
	Charset string

	// MaxSize limits the size in bytes, after any gunzipping.
	// If zero, it is DefaultMaxSize.
	MaxSize int64

	// MaxAlike is how many problems of one code and severity are listed.
	// One last problem gives the number of the rest. If zero, it is 50.
	MaxAlike int

	// Validate also reports where the document departs from the specifications
	// of its format and modules, even though it can be read, and accepts a lone
	// Atom entry as a feed of one. Package feedcheck sets it.
	Validate bool
}

// A Result is a feed that has been read.
type Result struct {
	// Channel can always be encoded: it has a Title, and an absolute Link or Self.
	Channel *feed.Channel

	// Version is "rss0.90", "rss0.91" to "rss0.94", "rss1.0", "rss2.0",
	// "atom0.3", "atom1.0", "json1.0" or "json1.1".
	Version string

	// Format is the closest format that package feed can write.
	Format feed.Format

	// Base is the Parser's, without its password and query. A token in its
	// path is also in the URLs that were resolved against it.
	Base string

	// Problems lists what is wrong with the document, in order of line. An Error
	// is something that strict readers refuse. To find problems in the values
	// that were read, call [feed.Channel.Check].
	Problems []feed.Problem

	// ChannelLine and ItemLines are where the channel and each of its items start.
	// ChannelLine is zero for a lone Atom entry.
	ChannelLine int
	ItemLines   []int
}

// Line returns the line for the Path of a [feed.Problem]: that of the item that
// the path refers to, or else that of the channel.
func (r *Result) Line(path string) int {
	if i, _ := fieldpath.Split(path); 0 <= i && i < len(r.ItemLines) {
		return r.ItemLines[i]
	}
	return r.ChannelLine
}

// Parse reads a feed with the zero [Parser].
func Parse(r io.Reader) (*Result, error) { return Parser{}.Parse(r) }

// Parse reads a feed in any format, gzipped or not. It returns an error if r
// fails, if the document is past a limit ([ErrLimit]), or if it is not a feed
// ([*KindError]). A document that ends early is read as far as it goes, with
// the problem "cut-off". So is one where r fails with [io.ErrUnexpectedEOF].
func (p Parser) Parse(r io.Reader) (*Result, error) {
	buf := buffers.Get().(*[]byte)
	defer freeBuffer(buf)
	in, err := p.read(r, buf)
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
	src, err := r.decode(in.data, p, KindFeed)
	if err != nil {
		return nil, err
	}
	if start := jsonStart(src); start >= 0 {
		err = r.jsonFeed(src, start)
	} else {
		err = r.tree(src, KindFeed, r.xmlFeed)
	}
	if err != nil {
		return nil, cmp.Or(in.cut, err)
	}
	r.noteCut(in, src)
	r.complete()
	r.countItems()
	if err := r.checkExpanded(); err != nil {
		return nil, err
	}
	r.Channel.TieExtensions()
	if r.validate {
		r.validateFeed()
	}
	r.Base, r.Problems = r.origin, r.problems()
	problems.Redact(r.Problems, r.origin)
	return new(r.Result), nil
}

// A reader holds the state of reading one document.
type reader struct {
	Result
	report
	limits
	validate   bool   // see [Parser.Validate]
	size       int    // of the document before it is decoded
	marked     string // "utf-8" or "utf-16", if it has that byte order mark
	origin     string // Parser.Base without its secrets
	unresolved int64  // how many URLs may be relative for lack of a base
	lacksID    bool   // the item being read has no ID, so any field may go into one
	idFromText bool   // it has no link either

	base struct{ url, link, self string } // the last fallbackBase, and its inputs

	// Only XML has these.
	own     string          // the namespace of the format's own elements
	isLegal bool            // the text is known to have only characters that XML allows
	noted   stringSet       // names whose problem is reported only once
	listed  map[string]bool // the items in the rdf:Seq of RSS 1.0, if there is one
}

func (p Parser) newReader() (*reader, error) {
	size := max(p.maxSize(), DefaultMaxSize)
	r := &reader{
		Result:   Result{Channel: new(feed.Channel)},
		report:   newReport(cmp.Or(max(p.MaxAlike, 0), defaultMaxAlike)),
		limits:   limits{maxSize: size, maxNodes: int(min(size/64, 1<<30))},
		validate: p.Validate,
		origin:   uri.WithoutQuery(uri.Resolve("", p.Base)),
	}
	if p.Base != "" && !uri.HasHost(r.origin) {
		return nil, errors.New("feedread: the base must be an absolute URL, " +
			"such as https://example.com/feed.xml")
	}
	return r, nil
}

// add appends an item that starts on the given line, and calls read to fill it.
// If cut is true, the document ends inside the item.
func (r *reader) add(line int, cut bool, read func(*feed.Item)) {
	c := r.Channel
	n, before := len(c.Items), len(r.found)
	c.Items = append(c.Items, feed.Item{})
	r.ItemLines = append(r.ItemLines, line)
	it := &c.Items[n]
	r.index = n
	defer func() { r.index = -1 }()
	read(it)
	if !cut {
		return
	}

	// An item that has lost its ID would be shown again once it arrives whole.
	knownByLink := n == 0 || c.Items[n-1].ID == "" || c.Items[n-1].ID == c.Items[n-1].Link
	if it.ID != "" || (it.Link != "" && knownByLink) {
		r.note(feed.Info, codes.CutItem, line, "",
			"the last item is cut off, so it may lack its text or date; serve the whole document")
		return
	}
	c.Items, r.ItemLines = c.Items[:n], r.ItemLines[:n]
	r.found, r.index = r.found[:before], -1
	r.warn(codes.CutItem, line, "",
		"the last item is cut off before its ID, so it is left out; serve the whole document")
}

// setLanguage sets an item's language, unless it is the channel's.
func (r *reader) setLanguage(it *feed.Item, tag string) {
	if !strings.EqualFold(tag, r.Channel.Language) {
		it.Language = tag
	}
}
