package htmlscan

import "iter"

// A Token is a run of text and the tag that follows it.
type Token struct {
	Text        string // as it is spelt, with its character references
	Name        string // of the tag, as it is spelt; empty for a comment, or if there is none
	End         bool   // the tag is an end tag
	SelfClosing bool   // the tag ends with "/>"
	Raw         string // the content of an element that cannot hold markup, such as script

	attrs string
}

// Tokens returns the tokens of s. A tag that the input cuts off is left out.
func Tokens(s string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for z := (scanner{s: s}); z.more(); {
			text, t := z.next()
			token := Token{Text: text}
			if start := z.pos; t.name != "" && z.finishTag() {
				token.Name, token.End, token.SelfClosing = t.name, t.end, z.closed
				token.attrs = s[start:z.pos]
				token.Raw = z.rawText(t)
			}
			if !yield(token) {
				return
			}
		}
	}
}

// finishTag skips the current tag's attributes, and reports whether the tag has its ">".
func (z *scanner) finishTag() bool {
	for ok := true; ok; {
		_, ok = z.attr()
	}
	return !z.cut
}

// Attrs returns the name of each attribute as it is spelt, and its value with
// character references decoded.
func (t Token) Attrs() iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		z := scanner{s: t.attrs}
		for z.pos < len(z.s)-len(">") {
			a, ok := z.attr()
			if !ok || !yield(a.name(z.s), unescapeAttr(a.value(z.s))) {
				return
			}
		}
	}
}

// IsBlock reports whether the tag separates the words around it, as p and br do.
func (t Token) IsBlock() bool { return kindOf(t.Name)&block != 0 }
