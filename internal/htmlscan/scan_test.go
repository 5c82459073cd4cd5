package htmlscan

import (
	"encoding/xml"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
)

const base = "https://example.com/a/"

var rewritten = map[string]string{
	`<a href=b>`:                               `<a href="https://example.com/a/b">`,
	`<A title='x>y' HREF = 'b'/>`:              `<A title='x>y' HREF = 'https://example.com/a/b'/>`,
	`<a href="b?x=1&copy=2&amp;y='">`:          `<a href="https://example.com/a/b?x=1&amp;copy=2&amp;y=&#39;">`,
	`<img srcset="a,1.png 1x,/b.png, c">`:      `<img srcset="https://example.com/a/a,1.png 1x,https://example.com/b.png, https://example.com/a/c">`,
	`<img srcset="https://x/a 1x, b 2x">`:      `<img srcset="https://x/a 1x, https://example.com/a/b 2x">`,
	`<noscript><img src="é"></noscript>`:       `<noscript><img src="https://example.com/a/%C3%A9"></noscript>`,
	`<object data="b"><p data="b">`:            `<object data="https://example.com/a/b"><p data="b">`,
	`<script>"<a href=b>"</SCRIPT ><q cite=b>`: `<script>"<a href=b>"</SCRIPT ><q cite="https://example.com/a/b">`,
	`<!--><a href=b><!-- <a href=b> --!>`:      `<!--><a href="https://example.com/a/b"><!-- <a href=b> --!>`,

	`<svg><title/></svg><q cite=b>`: `<svg><title/></svg><q cite="https://example.com/a/b">`,
	"<img srcset='b,\v 2x'>":        `<img srcset='https://example.com/a/b%2C 2x'>`,
	`<img src=b src=c/>`:            `<img src="https://example.com/a/b" src="https://example.com/a/c/">`,

	`<a href="" data-src="b">1 < 2 href="b"`:        "",
	`<a href="&#109;ailto:a@b"><a href=" tel:1 2">`: "",
	`<img src="data:,a b"><a href="https://x/é é">`: "",
	`<svg><use href="#icon"/></svg><a href="b`:      "",
}

func TestResolveURLs(t *testing.T) {
	for given, want := range rewritten {
		if want == "" {
			want = given
		}
		assert.Equal(t, want, ResolveURLs(given, base))
	}
}

func TestCommonReferences(t *testing.T) {
	names := slices.Collect(maps.Keys(xml.HTMLEntity))
	for n := range 0x10100 {
		names = append(names, "#"+strconv.Itoa(n), "#x"+strconv.FormatInt(int64(n), 16))
	}
	for _, name := range names {
		if r := commonReference(name); r != 0 && html.UnescapeString("&"+name+";") != string(r) {
			assert.Fail(t, "the library decodes it otherwise", name)
		}
	}
	assert.Equal(t, '…', commonReference("hellip"))
}

// tokens returns what the library reads from s.
func tokens(s string) (list []html.Token) {
	z := html.NewTokenizer(strings.NewReader(s))
	for inSVG := false; z.Next() != html.ErrorToken; {
		t := z.Token()
		if t.Data == "svg" && t.Type != html.TextToken && t.Type != html.CommentToken && t.Type != html.DoctypeToken {
			inSVG = t.Type == html.StartTagToken
		}
		if inSVG && t.Type == html.SelfClosingTagToken {
			z.NextIsNotRawText() // as the library's own parser does
			t.Type = html.EndTagToken
		}
		if t.Data == "noscript" || t.Data == "plaintext" {
			z.NextIsNotRawText() // feed readers run no scripts
		}
		list = append(list, t)
	}
	return list
}

// seed adds the cases above, and returns a filter for what the scanner is not meant to match.
func seed(f *testing.F) (differs func(string) bool) {
	for given := range rewritten {
		f.Add(given)
	}
	f.Add("<p>a &amp; b&nbsp;&lt</p>c<br>\n d<b>e</b><style>x</style></><?x>&#39;</")
	return func(s string) bool {
		s = strings.ToLower(s)
		// Text has no NUL by now, and a comment does not hide a script's end tag from the scanner.
		return strings.Contains(s, "\x00") || strings.Contains(s, "<script") && strings.Contains(s, "<!--") || mayMisreadSlash(s)
	}
}

// mayMisreadSlash reports whether s may have a tag such as <a b=c b=d/>. The
// library drops the repeated attribute, and then takes its slash to close the tag.
func mayMisreadSlash(s string) bool {
	for z := html.NewTokenizer(strings.NewReader(s)); z.Next() != html.ErrorToken; {
		values := strings.Count(string(z.Raw()), "=")
		if t := z.Token(); t.Type == html.SelfClosingTagToken {
			for _, a := range t.Attr {
				if a.Val != "" {
					values -= 1 + strings.Count(a.Val, "=")
				}
			}
			if values > 0 {
				return true
			}
		}
	}
	return false
}

func FuzzResolveURLs(f *testing.F) {
	differs := seed(f)
	f.Fuzz(func(t *testing.T, s string) {
		got := ResolveURLs(s, base)
		require.Equal(t, rewrite(s, base), got, "the quick scan missed something")
		require.Equal(t, got, ResolveURLs(got, base))
		if differs(s) {
			return
		}
		want := tokens(s)
		for _, token := range want {
			for i, a := range token.Attr {
				if value, changed := resolveAttr(tag{name: token.Data}, a.Key, html.EscapeString(a.Val), base); changed {
					token.Attr[i].Val = value
				}
			}
		}
		require.Equal(t, want, tokens(got))
	})
}

func FuzzAppendText(f *testing.F) {
	differs := seed(f)
	f.Fuzz(func(t *testing.T, s string) {
		got := string(AppendText([]byte("x"), s))[1:]
		if differs(s) || strings.Contains(strings.ToLower(s), "<xmp") { // the library leaves its references
			return
		}
		var text strings.Builder
		hide := false
		for _, token := range tokens(s) {
			switch token.Type {
			case html.TextToken:
				if !hide {
					text.WriteString(token.Data)
				}
			case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
				k := kindOf(token.Data)
				if hide = k&hidden != 0 && token.Type != html.EndTagToken; k&block != 0 {
					text.WriteByte(' ')
				}
			}
		}
		words := strings.FieldsFunc(text.String(), func(r rune) bool { return r <= ' ' && isSpace(byte(r)) })
		require.Equal(t, strings.Join(words, " "), got)
	})
}
