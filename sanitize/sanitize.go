// Package sanitize makes untrusted HTML safe to publish in a feed.
//
// [feed.HTML] trusts its argument. Use [HTML] instead for forum posts, comments
// and anything else that your users wrote:
//
//	item.Content = sanitize.HTML(comment.Body)
package sanitize

import (
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
)

// HTML returns s with only the elements and attributes that are known to be
// harmless: text formatting, links, lists, tables, images, audio, video and MathML.
// Scripts, styles, forms, frames and SVG are removed.
//
// URLs must be http, https or relative; a link may also be mailto. Links get
// rel="nofollow". IDs other than those of footnotes get the prefix
// "user-content-", and so do the links to them. Lazily loaded images get their
// real address. Tags are balanced, so the result cannot affect the markup around it.
//
// Sanitizing the result again does not change it. Time and memory are
// proportional to the length of s. HTML is safe for concurrent use.
func HTML(s string) feed.Text {
	s = htmlscan.FixLazyImages(chars.Clean(s))
	w := writer{out: make([]byte, 0, len(s)+len(s)/8), stack: make([]openElement, 0, 8)}
	w.write(s)
	if w.ids.hasLinks && w.ids.renamed != nil { // now that all the IDs are known
		w.out = w.out[:0]
		w.write(s)
	}
	return feed.HTML(string(w.out))
}

// maxDepth is the depth of nesting past which tags are left out. It bounds the
// work for each tag, and stays well below the depth at which browsers give up.
const maxDepth = 100

// A writer writes new HTML from the tokens of the input. No markup is copied, so
// the result is safe even if a browser would have read the input differently.
//
// It nests elements only in ways that an HTML parser leaves as they are, which
// rules out markup that changes its meaning when it is parsed again.
type writer struct {
	out   []byte
	stack []openElement
	attrs []byte // a buffer for the attributes of the current tag
	ids   idSet
}

type openElement struct {
	element
	start int // where its start tag is in the output
}

func (w *writer) write(s string) {
	for t := range htmlscan.Tokens(s) {
		w.text(t.Text)
		name := strings.ToLower(t.Name)
		switch e := lookup(name); {
		case name == "textarea", name == "xmp":
			w.text(t.Raw)
		case e.name == "":
		case w.top().is(math) && !e.is(math|block|dropped): // inline HTML in MathML
		case t.End:
			w.endTag(e)
		default:
			w.startTag(e, t)
		}
	}
	w.closeFrom(0)
}

// text writes text. Its character references stay as they are, since in text they
// cannot become markup.
func (w *writer) text(s string) {
	if w.top().is(grid) && strings.Trim(s, space) != "" {
		w.open(lookup("td"), nil)
	}
	for {
		before, after, found := strings.Cut(s, "<")
		w.out = append(w.out, before...)
		if !found {
			return
		}
		w.out = append(w.out, "&lt;"...)
		s = after
	}
}

func (w *writer) startTag(e element, t htmlscan.Token) {
	w.attrs = w.appendAttrs(w.attrs[:0], e, t)
	switch {
	case len(w.attrs) == 0 && (e.name == "a" || e.name == "img" || e.name == "source" || e.name == "track"):
	case e.is(math) && e.name != "math" && !w.top().is(math):
	case w.open(e, w.attrs) && e.is(foreign) && t.SelfClosing:
		w.closeFrom(len(w.stack) - 1)
	}
}

func (w *writer) endTag(e element) {
	switch {
	case e.name == "br": // as in browsers
		w.open(e, nil)
	case e.is(heading):
		w.closeFrom(w.find(func(open element) bool { return open.is(heading) }))
	default:
		w.closeFrom(w.findName(e.name))
	}
}

// open writes a start tag, and before it the tags that put it in a valid place.
// It returns false if the element would be too deep.
func (w *writer) open(e element, attrs []byte) bool {
	if e.is(block) {
		w.closeFrom(slices.IndexFunc(w.stack, func(open openElement) bool { return open.is(foreign) }))
	}
	if w.top().is(leaf) {
		w.closeFrom(len(w.stack) - 1)
	}
	if e.parent != "" {
		if !w.enter(e.parent) {
			return false
		}
	} else {
		w.makeRoom(e)
		if len(w.stack) >= maxDepth && !e.is(void) {
			return false
		}
	}
	if !e.is(void) {
		w.stack = append(w.stack, openElement{e, len(w.out)})
	}
	w.out = append(append(w.out, '<'), e.name...)
	w.out = append(append(w.out, attrs...), '>')
	return true
}

// enter makes the current element one that has the given role, by closing the
// elements inside the nearest one or else by opening one.
func (w *writer) enter(role string) bool {
	i := w.find(func(open element) bool { return open.role() == role })
	if i < 0 {
		return w.open(lookup(role), nil)
	}
	if role == "dl" && i+1 < len(w.stack) && w.stack[i+1].name == "div" { // it may group its terms
		i++
	}
	w.closeFrom(i + 1)
	return true
}

// makeRoom leaves the elements that cannot hold e.
func (w *writer) makeRoom(e element) {
	if w.top().is(grid) {
		w.open(lookup("td"), nil)
	}
	if e.is(block) {
		w.closeFrom(w.findName("p"))
	}
	if e.name == "a" {
		w.closeFrom(w.findName("a"))
	}
	if e.is(heading) && w.top().is(heading) {
		w.closeFrom(len(w.stack) - 1)
	}
}

// closeFrom closes the open element at index i and those inside it. It does
// nothing if i is negative.
func (w *writer) closeFrom(i int) {
	for i >= 0 && len(w.stack) > i {
		e := w.stack[len(w.stack)-1]
		w.stack = w.stack[:len(w.stack)-1]
		if e.is(dropped) {
			w.out = w.out[:e.start]
		} else {
			w.out = append(append(append(w.out, "</"...), e.name...), '>')
		}
	}
}

// find returns the index of the innermost open element that matches, or -1. It
// does not look beyond a barrier.
func (w *writer) find(match func(element) bool) int {
	for i := len(w.stack) - 1; i >= 0; i-- {
		if match(w.stack[i].element) {
			return i
		}
		if w.stack[i].is(barrier) {
			break
		}
	}
	return -1
}

func (w *writer) findName(name string) int {
	return w.find(func(open element) bool { return open.name == name })
}

// top returns the current element, which is the zero element outside all others.
func (w *writer) top() element {
	if len(w.stack) == 0 {
		return element{}
	}
	return w.stack[len(w.stack)-1].element
}
