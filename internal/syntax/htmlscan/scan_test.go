package htmlscan

import (
	"encoding/xml"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const base = "https://example.com/a/"

var rewritten = map[string]string{
	`<a href=b>`:                      `<a href="https://example.com/a/b">`,
	`<A title='x>y' HREF = 'b'/>`:     `<A title='x>y' HREF = 'https://example.com/a/b'/>`,
	`<a href="b?x=1&copy=2&amp;y='">`: `<a href="https://example.com/a/b?x=1&amp;copy=2&amp;y=&#39;">`,
	`<img srcset="a,1.png 1x,/b.png, c">`: `<img srcset="` + base + `a,1.png 1x,https://example.com/b.png, ` +
		base + `c">`,
	`<img srcset="https://x/a 1x, b 2x">`:      `<img srcset="https://x/a 1x, https://example.com/a/b 2x">`,
	`<noscript><img src="é"></noscript>`:       `<noscript><img src="https://example.com/a/%C3%A9"></noscript>`,
	`<object data="b"><p data="b">`:            `<object data="https://example.com/a/b"><p data="b">`,
	`<script>"<a href=b>"</SCRIPT ><q cite=b>`: `<script>"<a href=b>"</SCRIPT ><q cite="https://example.com/a/b">`,
	`<!--><a href=b><!-- <a href=b> --!>`:      `<!--><a href="https://example.com/a/b"><!-- <a href=b> --!>`,

	`<svg><title/></svg><q cite=b>`: `<svg><title/></svg><q cite="https://example.com/a/b">`,
	"<img srcset='b,\v 2x'>":        `<img srcset='https://example.com/a/b%2C 2x'>`,
	`<img src=b src=c/>`:            `<img src="https://example.com/a/b" src="https://example.com/a/c/">`,

	`<a href="#x"><p name=x>`:                       `<a href="https://example.com/a/#x"><p name=x>`,
	`<a id="" href="#">`:                            `<a id="" href="https://example.com/a/#">`,
	`<<script><a href="b">`:                         "",
	`<img <object data="b">`:                        "",
	`<a href="/b?x=1&amp;y=2"></svg>`:               `<a href="https://example.com/b?x=1&amp;y=2"></svg>`,
	`<b <script><a href=b>`:                         `<b <script><a href="https://example.com/a/b">`,
	`<b><i> < <style><a href=b></style>`:            "",
	`<a href="#n%C3%A9"><p ID="né">`:                "",
	`a="<b>src="b"<p a b="<q src='c'>" src="d">`:    `a="<b>src="b"<p a b="<q src='c'>" src="` + base + `d">`,
	`<a name=y></a><area href="#y">`:                "",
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

// cutTags maps HTML to the end of it that Repair drops.
var cutTags = map[string]string{
	`<p>Read <a href="https://example.com/a-very-lo`: `<a href="https://example.com/a-very-lo`,
	`<a href=b>x</a><a href=b title='>`:              `<a href=b title='>`,
	`<a title="1>0" href=`:                           `<a title="1>0" href=`,
	`<a title="1>0" title`:                           `<a title="1>0" title`,
	`<img alt="<b>x</b>`:                             `<img alt="<b>x</b>`,
	`<p>x</`:                                         `</`,
	`<p>x</p`:                                        `</p`,
	`<p>x<!-- 1 > 0 <b>`:                             `<!-- 1 > 0 <b>`,

	`<p>1 < 2`: "", `<p>a="b`: "", `<p>x <`: "", `<!-- x --> = !`: "", `<script>a<b`: "", `a <3`: "",
}

func TestRepairDropsACutTag(t *testing.T) {
	for given, want := range cutTags {
		got, fixed := Repair(nil, given, base, "")
		assert.Equal(t, want, fixed.CutTag, given)
		assert.Equal(t, ResolveURLs(strings.TrimSuffix(given, want), base), fixed.URLs.Apply(got))
	}
}

var shown = map[string]string{
	`<span><math>x</math></span> <span aria-hidden="true"><b>y</b></span>z`: "x z",
	`<math>x</math><span><span aria-hidden="true">y</span></span>`:          "xy",
	`<math>x</math>, <span aria-hidden="true">y</span>`:                     "x, y",
	`<p><math>x</math></p><p aria-hidden="true">y`:                          "x y",
	`<span hidden><math>x</math></span><span aria-hidden="true">y</span>`:   "y",

	`<math><mi>x</mi><annotation encoding="tex">\x</annotation></math>y`: "xy",
	`a<span hidden>b<span>c</span>d</span>e`:                             "ae",
	`a <div style="color:red; DISPLAY: none !important"><p>b<p>c</div>d`: "a d",
	`<p>a</p hidden>b`:                                               "a b",
	`<p>a<b hidden>b</p>c`:                                           "a c",
	`<ul><li hidden>a<ul><li>b</ul><li>c</ul>`:                       "c",
	`<p hidden>a<br>b<p hidden>c<h1>d`:                               "d",
	`a<img hidden>b<span hidden/>c<template><b>d</b></template>`:     "abc",
	`a<video>No <b>video</b></video>b`:                               "ab",
	`<ruby>漢<rp>(<rt>kan<rp>)</ruby>!`:                               "漢kan!",
	`<b aria-hidden="true" style="display:block" title=hidden>a</b>`: "a",
}

func TestAppendTextLeavesOutWhatIsHidden(t *testing.T) {
	for given, want := range shown {
		assert.Equal(t, want, string(AppendText(nil, given)), given)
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
		if t.DataAtom == atom.Svg {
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

// seed adds the cases above.
func seed(f *testing.F) {
	for _, cases := range []map[string]string{rewritten, cutTags, shown, lazyImages} {
		for given := range cases {
			f.Add(given)
		}
	}
	f.Add("<p>a &amp; b&nbsp;&lt</p>c<br>\n d<b>e</b><style>x</style></><?x>&#39;</")
}

// differs reports whether s has something on which the scanner is not meant to match the library.
func differs(s string) bool {
	s = strings.ToLower(s)
	// Text has no NUL by now, and a comment does not hide a script's end tag from the scanner.
	return strings.Contains(s, "\x00") || mayMisreadSlash(s) ||
		(strings.Contains(s, "<script") && strings.Contains(s, "<!--"))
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
	seed(f)
	f.Fuzz(checkResolveURLs)
}

func checkResolveURLs(t *testing.T, s string) {
	got := ResolveURLs(s, base)
	r := rewriter{base: base}
	r.scan(s)
	require.Equal(t, r.edits.Apply(s), got, "the quick scan missed a URL")
	repaired, fixed := Repair(nil, s, base, "")
	require.Equal(t, FixLazyImages(s) != s, fixed.LazyImage)
	if !fixed.LazyImage {
		require.Equal(t, got, fixed.URLs.Apply(repaired)+fixed.CutTag)
		require.Equal(t, s[r.whole:], fixed.CutTag, "the quick scan missed a cut tag")
	}
	require.Equal(t, got, ResolveURLs(got, base))
	if differs(s) {
		return
	}
	want := tokens(s)
	for _, token := range want {
		t := tag{name: token.Data}
		for i, a := range token.Attr {
			if url := r.resolveAttr(nil, t, attrKindOf(a.Key), html.EscapeString(a.Val)); len(url) > 0 {
				token.Attr[i].Val = string(url)
			}
		}
	}
	require.Equal(t, want, tokens(got))
}

func FuzzAppendText(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, s string) {
		got := string(AppendText([]byte("x"), s))[1:]
		// The library leaves the references in xmp, and takes a last "</" for text.
		if differs(s) || strings.Contains(strings.ToLower(s), "<xmp") || strings.HasSuffix(s, "</") {
			return
		}
		var text strings.Builder
		hide := false
		isHiding := func(a html.Attribute) bool { return strings.HasSuffix(a.Key, "hidden") || a.Key == "style" }
		for _, token := range tokens(s) {
			switch token.Type {
			case html.TextToken:
				if !hide {
					text.WriteString(token.Data)
				}
			case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
				k := kindOf(token.Data)
				if k&(hidden|raw) == hidden || slices.ContainsFunc(token.Attr, isHiding) {
					return // where such an element ends takes a tree to tell
				}
				hide = k&hidden != 0 && token.Type != html.EndTagToken
				if k&block != 0 {
					text.WriteByte(' ')
				}
			}
		}
		words := strings.FieldsFunc(text.String(), func(r rune) bool { return r <= ' ' && isSpace(byte(r)) })
		require.Equal(t, strings.Join(words, " "), got)
	})
}

// TestTagSoup tries the short cuts on near misses of the tags that they handle.
func TestTagSoup(t *testing.T) {
	pieces := strings.Split(`<a|<a href="b"|<img src="/c"|<|</|>|>|>| | |/|=|="|"|'|?|x| href| alt="<"|`+
		`="d"|<!--|-->|<script>|</script>|<svg>|</svg>|<title/>|<XMP|<strong>|<a src="/.x?&amp;"| b/src="c"|<-| /`, "|")
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var b strings.Builder
		for range r.IntN(16) {
			b.WriteString(pieces[r.IntN(len(pieces))])
		}
		checkResolveURLs(t, b.String())
	}
}
