// Package sanitize makes HTML safe to publish in a feed, and fit for feed readers.
//
// [feed.HTML] trusts its argument. Use [HTML] instead for anything that your users
// wrote, and for your own HTML if it relies on your site's styles and scripts:
//
//	item.Content = sanitize.HTML(comment.Body)
package sanitize

import (
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
)

// HTML returns what a visitor to a page would see of s, in elements and attributes
// that are known to be harmless: text formatting, links, lists, tables, images,
// audio, video and MathML. An embed, such as an iframe, becomes a link. Scripts,
// styles, buttons, SVG and hidden elements are left out.
//
// URLs must be http, https or relative; a link may also be mailto, and an image
// may be a bitmap in a data URL. Links get rel="nofollow". IDs other than those of
// footnotes get the prefix "user-content-", and so do the links to them. Lazily
// loaded images get their real address. Tags are balanced, so the result cannot
// affect the markup around it.
//
// Sanitizing the result again does not change it. Time and memory are
// proportional to the length of s. HTML is safe for concurrent use.
func HTML(s string) feed.Text {
	s = htmlscan.FixLazyImages(htmlscan.UnwrapCDATA(chars.Clean(s)))
	w := writer{
		out:   make([]byte, 0, len(s)+len(s)/8),
		stack: make([]openElement, 0, 8),
		attrs: make(attributes, 0, 8),
	}
	w.write(s)

	// A link may come before its target, and a noscript before the picture that it
	// repeats. A second pass knows all the IDs and pictures.
	if w.hasFallback || (w.ids.hasLinks && w.ids.renamed != nil) {
		w = writer{ids: w.ids, shown: shownURLs(string(w.out)), out: w.out[:0]}
		w.write(s)
	}
	return feed.HTML(string(w.out))
}

// A writer writes new HTML from the tokens of the input. No markup is copied, so
// the result is safe even if a browser would have read the input differently.
type writer struct {
	out   []byte
	stack []openElement
	ids   idSet

	attrs   attributes // of the current tag, as given
	allowed []byte     // a buffer for those that are written

	afterMath bool   // only inline end tags have come since MathML that is shown
	label     string // the text of the last control that was left out of this heading

	inNoscript  bool
	hasFallback bool               // a noscript has a picture or an embed
	shown       map[attribute]bool // the sources and links outside noscript; nil in the first pass
	placeholder span               // where in out the last picture is, if a script would replace it
}

type span struct{ start, end int }

func (w *writer) write(s string) {
	for t := range htmlscan.Tokens(s) {
		if t.Text != "" && !w.inNoscript {
			w.text(t.Text)
		}
		name := strings.ToLower(t.Name)
		switch e := lookup(name); {
		case name == "":
		case name == "noscript":
			w.inNoscript = !t.End
		case w.inNoscript:
			if !t.End {
				w.fallback(e, &t)
			}
		case w.top().is(math) && !e.is(math|block|dropped): // inline HTML in MathML
		case t.End:
			w.endTag(e)
		case e.is(math) && name != "math" && !w.top().is(math): // MathML outside math
		default:
			w.startTag(e, &t)
		}
	}
	w.closeFrom(0)
}

// text writes text. Its character references stay as they are, since in text they
// cannot become markup.
func (w *writer) text(s string) {
	w.afterMath = w.afterMath && chars.IsBlank(s)
	if w.top().is(grid) && strings.Trim(s, space) != "" {
		w.open(lookup("td"), nil)
	}
	w.out = textEscaper.Append(w.out, s)
}

var textEscaper = chars.NewEscaper("<", "&lt;")

func (w *writer) startTag(e element, t *htmlscan.Token) {
	w.attrs.read(t)
	e.kind |= w.visibility(e)
	w.afterMath = false
	if e.is(removable) && (t.SelfClosing || htmlscan.IsVoid(e.name)) {
		if e.is(dropped | control) {
			return
		}
		e.kind &^= lineNumber // it has no content that could be a number
	}
	switch {
	case e.is(dropped):
		w.open(e, nil)
		return
	case w.replace(e, t):
		return
	case e.name == "a" && e.is(control): // a table of contents may link to its ID
		w.anchor()
	}

	allowed := w.allow(e, w.attrs)
	if e.is(needsAttrs) && len(allowed) == 0 {
		e.kind |= unlisted
	}
	switch {
	case e.is(unlisted) && !e.is(removable):
	case w.open(e, allowed) && e.is(foreign) && t.SelfClosing:
		w.closeFrom(len(w.stack) - 1)
	}
}

func (w *writer) endTag(e element) {
	switch {
	case e.name == "br": // as in browsers
		w.open(e, nil)
	case e.is(heading):
		w.closeFrom(w.findKind(heading))
	default:
		w.closeFrom(w.findName(e.name))
	}
}
