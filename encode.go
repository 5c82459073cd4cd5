package feed

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/feed/feed/internal/syntax/htmlscan"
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
// extension that cannot be written. Everything else is repaired, and
// [Channel.Check] lists the repairs.
func (e Encoder) Encode(w io.Writer, c *Channel) error {
	return e.render(c, "", func(out rendering) error {
		_, err := w.Write(out.doc)
		return err
	})
}

// Stream is like Encode for a feed too large to hold: it writes c.Items and
// then items, keeping only one at a time.
//
// So it cannot see that two items share a link or an ID. If c has no Updated,
// the feed is dated from c.Items and the first of items, which Stream reads
// before it writes anything. RSS 1.0 starts with an index of all its items, so
// in that format Stream holds them all in memory.
//
// After an error the document is left unfinished, so that no reader mistakes
// it for the whole feed.
func (e Encoder) Stream(w io.Writer, c *Channel, items iter.Seq2[Item, error]) error {
	if items == nil {
		return e.Encode(w, c)
	}
	if err := checkCall(c, e.Format); err != nil {
		return err
	}
	if e.Format == RSS1 {
		all := *c
		if err := all.AddAll(items); err != nil {
			return err
		}
		return e.Encode(w, &all)
	}

	d := e.newDocument()
	defer d.free()
	streamed := 0
	var authors []Person
	for it, err := range items {
		if err == nil && streamed == 0 {
			err = d.begin(c, "", newestDate(time.Time{}, []Item{it}))
		}
		if err == nil {
			err = d.add(len(c.Items)+streamed, &it)
		}
		if err != nil && streamed > 0 {
			return errors.Join(err, d.flush(w))
		} else if err != nil {
			return err
		}
		if streamed == 0 {
			d.out.declare()
		}
		streamed++
		// The sequence may reuse this item's slices for the next one.
		authors = append(authors[:0], d.pipeline.report.validAuthors...)
		d.pipeline.report.validAuthors = authors
		if len(*d.out.buffer()) >= 32<<10 {
			if err := d.flush(w); err != nil {
				return err
			}
		}
	}
	if streamed == 0 {
		return e.Encode(w, c)
	}
	d.out.end()
	return d.flush(w)
}

// A rendering is an encoded channel. Its memory is reused, so copy what must be kept.
type rendering struct {
	doc     []byte
	channel *Channel // as it was written, except for its Items

	// Item i is doc[cuts[i]:cuts[i+1]], with the white space before it, and in
	// JSON with the comma that comes before each item but the first.
	cuts []int
}

// render encodes c and passes the result to use. If guessedSelf is not empty,
// it is written as the feed's address, but nothing is derived from it.
func (e Encoder) render(c *Channel, guessedSelf string, use func(rendering) error) error {
	if err := checkCall(c, e.Format); err != nil {
		return err
	}
	d := e.newDocument()
	defer d.free()
	if err := d.begin(c, guessedSelf, time.Time{}); err != nil {
		return err
	}
	d.out.end()
	b := d.out.buffer()
	undeclared := len(*b)
	d.out.declare()
	for i := range d.cuts {
		d.cuts[i] += len(*b) - undeclared
	}
	return use(rendering{*b, &d.pipeline.head.Channel, d.cuts})
}

var errNilChannel = errors.New("feed: the Channel is nil")

// checkCall returns an error if there is no channel or no format.
func checkCall(c *Channel, f Format) error {
	if !f.valid() {
		return fmt.Errorf("feed: Format is %d: set it to RSS1, RSS2, Atom03, Atom or JSON", f)
	}
	if c == nil {
		return errNilChannel
	}
	return nil
}

// A formatEncoder writes one format. It is given only values that are fit to write.
type formatEncoder interface {
	begin(h *head, x *extras)
	item(it *Item, urls htmlscan.Edits, x *extras) // it applies urls to the item's Content
	end()

	// declare completes the start of the document with what has turned out
	// to be needed there. It is called once, before any of it is flushed.
	declare()
	buffer() *[]byte
}

// A document is a feed being written: the values of its pipeline, in the
// format of its encoder. Documents are pooled for the sake of their buffers.
type document struct {
	pipeline pipeline
	out      formatEncoder // it uses one of the next two
	xml      xmlEncoder
	json     jsonEncoder
	compact  bool
	cuts     []int // where in the buffer the head and each of the channel's Items end
}

var documents = sync.Pool{New: func() any { return new(document) }}

func (e Encoder) newDocument() *document {
	d := documents.Get().(*document)
	d.pipeline.format, d.compact = e.Format, e.Compact
	d.out = [...]formatEncoder{
		RSS1:   rss1Encoder{&d.xml},
		RSS2:   rss2Encoder{&d.xml},
		Atom03: atom03Encoder{&d.xml},
		Atom:   atomEncoder{&d.xml},
		JSON:   &d.json,
	}[e.Format]
	return d
}

// free returns d to the pool with its buffers, and none of the caller's items.
func (d *document) free() {
	// One giant feed must not leave its memory behind for every small one.
	if cap(d.xml.Buf)+cap(d.json.Buf) <= 32<<20 {
		d.pipeline.recycle()
		documents.Put(d)
	}
}

// begin writes c and its items, and leaves the document open for more,
// of which newest is the latest date that is known.
func (d *document) begin(c *Channel, guessedSelf string, newest time.Time) error {
	p := &d.pipeline
	p.open(c, guessedSelf, newest)
	if p.report.err != nil {
		return p.report.err
	}
	p.head.compact = d.compact
	d.out.begin(&p.head, &p.extras)
	b := d.out.buffer()
	d.cuts = append(d.cuts[:0], len(*b))
	for i := range c.Items {
		if err := d.add(i, &c.Items[i]); err != nil {
			return err
		}
		d.cuts = append(d.cuts, len(*b))
		// Make room for the rest at once. Growing a large buffer by append's
		// small steps leaves four times its size in garbage.
		if n := len(*b); n > 1<<20 && cap(*b)-n < n/16 {
			rest := float64(n) / float64(i+1) * float64(len(c.Items)-i-1)
			*b = slices.Grow(*b, int(min(1.1*rest, 8*float64(n), 128<<20)))
		}
	}
	return nil
}

// add writes the channel's index'th item, unless it cannot be written.
func (d *document) add(index int, given *Item) error {
	p := &d.pipeline
	it := p.repair(index, given)
	if p.report.err != nil {
		return p.report.err
	}
	p.complete(index, it)
	d.out.item(it, p.urls, &p.extras)
	return nil
}

func (d *document) flush(w io.Writer) error {
	b := d.out.buffer()
	_, err := w.Write(*b)
	*b = (*b)[:0]
	return err
}
