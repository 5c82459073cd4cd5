package sanitize_test

import (
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/sanitize"
)

func FuzzHTML(f *testing.F) {
	for _, s := range kept {
		f.Add(s)
	}
	for _, c := range changed {
		f.Add(c.in)
	}
	f.Fuzz(checkResult)
}

// TestTagSoup reaches the combinations of tags that a fuzzer of bytes is slow to find.
func TestTagSoup(t *testing.T) {
	names := strings.Fields(`a a b p p div h1 h2 pre ul ol li dl dt dd table caption colgroup col tbody thead tr td
		ruby rt rp br hr img video details summary form math math mi mtext mrow annotation annotation-xml mglyph
		svg foreignObject noscript template select option textarea style button nobr
		iframe embed object input span font source`)
	attrs := []string{
		"", "", "/", " href=#a", " id=a", " src=javascript:a onerror=b", " encoding=text/html",
		" hidden", " aria-hidden=true href=#a id=b", " class=ln", " class=footnote", " src=a data=a",
		" type=checkbox", " class=emoji alt=🙂", " style=text-align:left",
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var b strings.Builder
		for range r.IntN(16) {
			b.WriteString([]string{"<", "<", "<", "</", "x<", " <", "1<"}[r.IntN(7)])
			b.WriteString(names[r.IntN(len(names))] + attrs[r.IntN(len(attrs))] + ">")
		}
		checkResult(t, b.String())
	}
}

var (
	activeElement = regexp.MustCompile(`^(script|style|iframe|frame|object|embed|base|link|meta|form|input|button|` +
		`select|textarea|svg|template|noscript|xmp|plaintext|title|mglyph|malignmark|annotation-xml)$`)
	activeAttr  = regexp.MustCompile(`^(on|data|style|form.|action|srcdoc|target|ping|xlink|is$)`)
	safeClasses = regexp.MustCompile(`^( ?(lang(uage)?-\S*|\S*footnote\S*))+$`)
	bitmapData  = regexp.MustCompile(`(?i)^data:image/(png|gif|jpe?g|webp|avif)\PL*([;,]|$)`)
	safeID      = regexp.MustCompile(`^(user-content-|(fn|fnref|footnote)[-:0-9])`)
)

// checkResult sanitizes s, and checks that a second pass changes nothing, that an
// independent parser builds exactly the tree that the tags spell out, and that
// nothing in that tree is active.
func checkResult(t *testing.T, s string) {
	out := sanitize.HTML(s).HTML()
	require.Equal(t, out, sanitize.HTML(out).HTML(), "second pass over %q", s)

	var spelt, parsed []string
	for z := html.NewTokenizer(strings.NewReader(out)); z.Next() != html.ErrorToken; {
		token := z.Token()
		if token.Type != html.TextToken {
			spelt = append(spelt, spell(token))
		}
	}
	var walk func(*html.Node)
	walk = func(n *html.Node) {
		if n.Type == html.TextNode {
			return
		}
		checkElement(t, s, n)
		parsed = append(parsed, spell(html.Token{Type: html.StartTagToken, Data: n.Data, Attr: n.Attr}))
		for child := range n.ChildNodes() {
			walk(child)
		}
		if !htmlscan.IsVoid(n.Data) {
			parsed = append(parsed, "</"+n.Data+">")
		}
	}
	// The page around the result must stay whole, too.
	const before, after = "<table><tbody><tr><td><ul><li><div>", "</div></li></ul></td></tr></tbody></table>"
	body := &html.Node{Type: html.ElementNode, Data: "body", DataAtom: atom.Body}
	page, err := html.ParseFragment(strings.NewReader(before+out+after), body)
	require.NoError(t, err)
	require.Len(t, page, 1, "%q", s)
	walk(page[0])
	require.Equal(t, before+strings.Join(spelt, "")+after, strings.Join(parsed, ""), "%q", s)
}

// spell returns a tag with its attributes sorted, since the parser reorders some.
func spell(tag html.Token) string {
	slices.SortFunc(tag.Attr, func(a, b html.Attribute) int { return strings.Compare(a.Key, b.Key) })
	return tag.String()
}

func checkElement(t *testing.T, input string, n *html.Node) {
	require.Equal(t, html.ElementNode, n.Type, "%q", input)
	require.False(t, activeElement.MatchString(n.Data), "%s from %q", n.Data, input)
	if n.Parent != nil && n.Parent.Namespace != "" {
		require.Equal(t, "math", n.Namespace, "%s from %q", n.Data, input)
	}
	for _, a := range n.Attr {
		require.False(t, activeAttr.MatchString(a.Key), "%s from %q", a.Key, input)
		switch a.Key {
		case "id", "name":
			require.Regexp(t, safeID, a.Val, "%q", input)
		case "class":
			require.Regexp(t, safeClasses, a.Val, "%q", input)
		case "href", "src", "poster", "cite":
			if n.Data == "img" && bitmapData.MatchString(a.Val) {
				continue
			}
			printable := strings.Join(strings.FieldsFunc(a.Val, func(r rune) bool { return r <= ' ' }), "")
			if scheme, _, found := strings.Cut(printable, ":"); found {
				if u, err := url.Parse(scheme + ":"); err == nil {
					require.Contains(t, []string{"", "http", "https", "mailto"}, u.Scheme, "%q", input)
				}
			}
		}
	}
}
