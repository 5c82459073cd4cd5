package feed

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"sync"
	"time"

	"github.com/feed/feed/internal/jsonw"
	"github.com/feed/feed/internal/xmlw"
)

// An Encoder writes channels. Only Format must be set.
type Encoder struct {
	Format  Format
	Compact bool // no indentation
}

// Encode writes the channel to w in the given format.
// It is short for Encoder{Format: f}.Encode(w, c).
func (c *Channel) Encode(w io.Writer, f Format) error {
	return Encoder{Format: f}.Encode(w, c)
}

// Encode writes c to w, in one call of Write.
//
// The bytes depend on c alone, and c is not changed. Encode fails, before it
// writes anything, only if c has no title, no absolute Link or Self, or an
// extension that cannot be written. All else is repaired, as [Channel.Check]
// will tell.
func (e Encoder) Encode(w io.Writer, c *Channel) error {
	d, err := e.newDocument(c)
	if err != nil {
		return err
	}
	defer d.free()
	if err := d.whole(c, ""); err != nil {
		return err
	}
	return d.flush(w)
}

// Stream is like Encode for a feed too large to hold: it writes c.Items and
// then items, keeping only one at a time.
//
// So it cannot see that two items share a link or an ID, and it dates an
// undated channel from the first item, which it takes before it writes
// anything. RSS 1.0 lists its items ahead of them, so in that format alone
// Stream holds them all.
//
// After an error the document is left open, so that it cannot pass for whole.
func (e Encoder) Stream(w io.Writer, c *Channel, items iter.Seq2[Item, error]) error {
	if items == nil {
		return e.Encode(w, c)
	}
	d, err := e.newDocument(c)
	if err != nil {
		return err
	}
	defer d.free()
	if e.Format == RSS1 {
		all := *c
		if err := all.AddAll(items); err != nil {
			return err
		}
		return e.Encode(w, &all)
	}

	n := len(c.Items)
	begin := func(first Item) {
		d.begin(c, "", newestDate(time.Time{}, []Item{first}))
	}
	for it, err := range items {
		if n == len(c.Items) && err == nil {
			begin(it)
		}
		if err == nil {
			err = d.add(n, &it)
		}
		if err != nil {
			if n > len(c.Items) {
				return errors.Join(err, d.flush(w))
			}
			return err
		}
		if n++; n == len(c.Items)+1 {
			d.declare()
		}
		if len(*d.buffer()) >= 32<<10 {
			if err := d.flush(w); err != nil {
				return err
			}
		}
	}
	if n == len(c.Items) {
		return e.Encode(w, c)
	}
	d.layout.end(d)
	return d.flush(w)
}

// A rendering is an encoded channel. Its memory is reused, so copy what must be kept.
type rendering struct {
	doc     []byte
	channel *Channel // repaired, except for its Items

	// Item i is doc[cuts[i]:cuts[i+1]], with the white space before it, and in
	// JSON with the comma that comes before each item but the first.
	cuts []int
}

// render encodes c and passes the result to use. If c has no Self,
// guessedSelf is written as its address, but nothing is derived from it.
func (e Encoder) render(c *Channel, guessedSelf string, use func(rendering)) error {
	d, err := e.newDocument(c)
	if err != nil {
		return err
	}
	defer d.free()
	if d.begin(c, guessedSelf, time.Time{}); d.err != nil {
		return d.err
	}
	d.cuts = append(d.cuts, len(*d.buffer()))
	d.layout.end(d)
	size := len(*d.buffer())
	d.declare()
	for i := range d.cuts {
		d.cuts[i] += len(*d.buffer()) - size
	}
	use(rendering{*d.buffer(), &d.channel, d.cuts})
	return nil
}

// A document is a feed being written. Its repairer supplies what to write,
// its layout says where, and one of its two writers spells it.
type document struct {
	repairer
	layout  layout
	compact bool
	xml     xmlw.Writer
	json    jsonw.Writer
	own     string // the namespace of the format's own elements
	inRDF   bool   // in RSS 1.0, and outside an XML literal
	scratch []byte
	cuts    []int
}

// A layout writes a format: all that comes before the items, an item, and
// all that comes after them.
type layout struct{ begin, item, end func(*document) }

var layouts = [...]layout{
	RSS1:   {(*document).rss1Begin, (*document).rss1Item, (*document).endRoot},
	RSS2:   {(*document).rss2Begin, (*document).rss2Item, (*document).rss2End},
	Atom03: {(*document).atom03Begin, (*document).atom03Entry, (*document).endRoot},
	Atom:   {(*document).atomBegin, (*document).atomEntry, (*document).endRoot},
	JSON:   {(*document).jsonBegin, (*document).jsonItem, (*document).jsonEnd},
}

var documents = sync.Pool{New: func() any { return new(document) }}

func (e Encoder) newDocument(c *Channel) (*document, error) {
	if !e.Format.valid() {
		return nil, fmt.Errorf("feed: Format is %d: set it to RSS1, RSS2, Atom03, Atom or JSON", e.Format)
	}
	if c == nil {
		return nil, errors.New("feed: the Channel is nil")
	}
	d := documents.Get().(*document)
	d.format, d.layout, d.compact = e.Format, layouts[e.Format], e.Compact
	return d, nil
}

// free returns d to the pool with its buffers, and nothing of the caller's.
func (d *document) free() {
	// One giant feed must not leave its memory behind for every small one.
	if cap(*d.buffer()) > 32<<20 || len(d.ids.planned) > 1<<15 {
		return
	}
	clear(d.ids.planned)
	clear(d.ids.count)
	d.repairer = repairer{ids: idState{planned: d.ids.planned[:0], count: d.ids.count}}
	d.inRDF = false
	documents.Put(d)
}

// whole puts all of c in the buffer.
func (d *document) whole(c *Channel, guessedSelf string) error {
	if d.begin(c, guessedSelf, time.Time{}); d.err != nil {
		return d.err
	}
	d.layout.end(d)
	d.declare()
	return nil
}

// begin writes c and its items, and leaves the document open for more,
// of which newest is the latest date that is known.
func (d *document) begin(c *Channel, guessedSelf string, newest time.Time) {
	d.setChannel(c, guessedSelf, newest)
	d.planIDs(c.Items, d.format == RSS1 || d.checking)
	if d.checking {
		d.checkChannel()
	}
	d.layout.begin(d)
	d.cuts = d.cuts[:0]
	for i := range c.Items {
		d.cuts = append(d.cuts, len(*d.buffer()))
		if d.add(i, &c.Items[i]) != nil && !d.checking {
			return
		}
	}
}

// add writes an item, unless it or anything before it cannot be written.
func (d *document) add(index int, it *Item) error {
	d.setItem(index, it)
	if d.checking {
		d.checkItem()
		*d.buffer() = (*d.buffer())[:0] // only the problems are wanted
	} else if d.err != nil {
		return d.err
	}
	d.layout.item(d)
	return d.err
}

func (d *document) declare() {
	if d.format != JSON {
		d.xml.Declare()
	}
}

func (d *document) buffer() *[]byte {
	if d.format == JSON {
		return &d.json.Buf
	}
	return &d.xml.Buf
}

func (d *document) flush(w io.Writer) error {
	b := d.buffer()
	_, err := w.Write(*b)
	*b = (*b)[:0]
	return err
}
