package htmlscan

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFindMarkup(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "",
		"The <div> at AT&T; why Vec<T>": "",
		"a </T> b &copyright; &#; &#x;": "",
		"<img> <brown> </p <br &amp <":  "",
		"<b>Salt</B> &amp; rye":         "</B>",
		"Salt &amp; <b>rye</b>":         "&amp;",
		"R&D; </T> it&#8217;s":          "&#8217;",
		"caf&eacute;":                   "&eacute;",
		"a&#x3B;":                       "&#x3B;",
		"one<br />two":                  "<br />",
		`<IMG  src="a.png">`:            "<IMG  src=",
	} {
		assert.Equal(t, want, FindMarkup(text), text)
	}
}
