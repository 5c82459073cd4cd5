package bind

import (
	"strings"
	"unicode/utf8"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
)

// A Type spells values of T.
type Type[T any] struct {
	// Want completes "this is not ...".
	Want string

	// Format returns the text of v, or "" if v is absent. If v is bad, it
	// returns false and the text by which to name it.
	Format func(s feed.Scope, v T) (string, bool)

	// Parse reads text that is trimmed and not empty. What it returns is
	// also put to Format, so it need not repeat the checks made there.
	Parse func(text string) (T, bool)

	// append is like Format, for a type whose text would have to be allocated.
	append func(b []byte, s feed.Scope, v T) ([]byte, bool)

	required bool
	max      int
	split    bool
}

// maxSplit limits the bytes of text that one reading splits into lists, which
// take many times the memory of their text.
const maxSplit = 1 << 20

// Appended returns a type whose text is not a part of its value, such as a
// number. The function is like Format, but appends the text.
func Appended[T any](
	want string, parse func(string) (T, bool), add func([]byte, feed.Scope, T) ([]byte, bool),
) Type[T] {
	format := func(s feed.Scope, v T) (string, bool) {
		b, ok := add(nil, s, v)
		return string(b), ok
	}
	return Type[T]{Want: want, Parse: parse, Format: format, append: add}
}

// Append is like Format, but appends the text.
func (t Type[T]) Append(b []byte, s feed.Scope, v T) ([]byte, bool) {
	if t.append != nil {
		return t.append(b, s, v)
	}
	text, ok := t.Format(s, v)
	return append(b, text...), ok
}

// Required returns t for a field without which its element is left out.
func (t Type[T]) Required() Type[T] {
	t.required = true
	return t
}

// Max returns t with a warning for text of more than so many characters.
func (t Type[T]) Max(characters int) Type[T] {
	t.max = characters
	return t
}

// Split returns t for text that Parse splits into a list. Such text is left
// unread if it would take the total past maxSplit.
func (t Type[T]) Split() Type[T] {
	t.split = true
	return t
}

// Attr describes an attribute.
func (t Type[T]) Attr(n *Node, name, field string, p *T) {
	t.AttrNS(n, feed.Namespace{}, name, field, p)
}

// AttrNS describes an attribute that has a namespace.
func (t Type[T]) AttrNS(n *Node, space feed.Namespace, name, field string, p *T) {
	if !n.Reading() {
		if text := t.format(n, field, *p); text != "" {
			n.out.XML.Attr(space, name, text)
		}
	} else if i := n.attr(space, name); i >= 0 {
		n.tookAttr[i] = t.parse(n, name, field, n.el.Attrs[i].Value, p)
	} else {
		t.parse(n, name, field, "", p)
	}
}

// Text describes the text of the current element.
func (t Type[T]) Text(n *Node, field string, p *T) {
	if n.Reading() {
		n.tookText = t.parse(n, "text", field, n.el.Text, p)
	} else {
		n.out.XML[n.open.start].Text = t.format(n, field, *p)
	}
}

// Leaf describes a child that has nothing but text.
func (t Type[T]) Leaf(n *Node, space feed.Namespace, name, field string, p *T) {
	if n.Reading() && n.child(space, name, 0) < 0 { // as most are
		return
	}
	if n.mode != writing {
		n.Element(space, name, field, func() { t.Text(n, "", p) })
		return
	}
	// Most leaves are absent, and none needs the steps that serve attributes and children.
	text, ok := t.text(n, *p)
	n.open.given = n.open.given || text != "" || !ok
	if ok && text != "" && !n.isOverridden(space, name) {
		n.out.XML.Start(space, name, text)
	}
}

// Leaves describes such a child for each entry of a list. An empty child is no entry.
func (t Type[T]) Leaves(n *Node, space feed.Namespace, name, field string, list *[]T) {
	if !n.Reading() {
		List(n, space, name, field, list, func(p *T, n *Node) { t.Text(n, "", p) })
		return
	}
	n.Each(space, name, field, func() {
		var v T
		t.Text(n, "", &v)
		if n.tookText && strings.TrimSpace(n.el.Text) != "" {
			Set(n, list, append(*list, v))
		}
	})
}

// Read returns the value that text spells, or false if it is not fit to write.
func (t Type[T]) Read(text string) (T, bool) {
	v, ok := t.Parse(strings.TrimSpace(text))
	if ok {
		_, ok = t.Format(readScope, v)
	}
	return v, ok
}

// text is like Format, but allocates no string of its own.
func (t *Type[T]) text(n *Node, v T) (string, bool) {
	if t.append == nil {
		return t.Format(n.Scope, v)
	}
	b, ok := t.append(n.scratch[:0], n.Scope, v)
	if len(b) == 0 {
		return "", ok
	}
	n.scratch = b
	return n.out.Strings.String(b), ok
}

// format returns the text to write for a field, and reports what is wrong with it.
func (t *Type[T]) format(n *Node, field string, v T) string {
	text, ok := t.text(n, v)
	n.open.given = n.open.given || text != "" || !ok
	switch {
	case !ok && t.required:
		n.Warn(codes.BadValue, field, "%q is not %s, so %s is left out", text, t.Want, n.name())
		n.Reject()
		return ""
	case !ok:
		n.Warn(codes.BadValue, field, "%q is not %s, so it is left out", text, t.Want)
		return ""
	case text == "" && t.required:
		n.requireField(field)
	case t.max > 0 && len(text) > t.max && utf8.RuneCountInString(text) > t.max:
		n.Warn(codes.TooLong, field,
			"%q has more than %d characters, so apps may cut it short; shorten it", text, t.max)
	}
	return text
}

// parse stores the value of a part of the current element, and reports
// whether it was understood.
func (t Type[T]) parse(n *Node, part, field, text string, p *T) bool {
	if strings.TrimSpace(text) == "" {
		if t.required {
			n.Warn(codes.Missing, field,
				"%s has no %s, so readers ignore it; add it", n.name(), part)
			n.Reject()
		}
		return true
	}
	if t.split {
		if n.split+len(text) > maxSplit {
			return false
		}
		n.split += len(text)
	}
	v, ok := t.Read(text)
	if ok && t.required {
		written, _ := t.Format(readScope, v)
		if written == "" { // a zero, which would not be written again
			n.Reject()
			return false
		}
	}
	if ok {
		Set(n, p, v)
		return true
	}
	n.Warn(codes.BadValue, field, "the %s of %s is %q, which is not %s; correct it or remove it",
		part, n.name(), strings.TrimSpace(text), t.Want)
	if t.required {
		n.Reject()
	}
	return false
}
