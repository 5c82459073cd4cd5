package feed_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
)

func TestText(t *testing.T) {
	markup := feed.HTML("<style>p{}</style><p>Fish &amp;\n<b>chi</b>ps</p>" +
		"<script>alert('<p>')</script><p>&lt;3&nbsp;<!-- x --></p>")
	assert.Equal(t, "Fish & chips <3\u00a0", markup.Plain())
	assert.True(t, markup.IsHTML())

	plain := feed.Plain("a <b> & c")
	assert.Equal(t, "a <b> & c", plain.Plain())
	assert.Equal(t, "a &lt;b&gt; &amp; c", plain.HTML())
	assert.False(t, plain.IsHTML())
	assert.False(t, plain.IsZero())
	assert.True(t, feed.HTML("").IsZero())
}

func TestLineBreaksSurvive(t *testing.T) {
	const given = "Rye & oats\r\n\r\n00:00 Starter\n05:10 Oven\r"
	const asHTML = "Rye &amp; oats<br><br>00:00 Starter<br>05:10 Oven<br>"
	assert.Equal(t, asHTML, feed.Plain(given).HTML())
	c := notes(feed.Item{Link: "1", Summary: feed.Plain(given), Content: feed.Plain(given)})
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
		want := asHTML
		if f == feed.Atom || f == feed.Atom03 { // each CR stays, so that the text reads back whole
			want = "Rye &amp; oats\r<br>\r<br>00:00 Starter<br>05:10 Oven\r"
		}
		it := read(t, c, f).items()[0]
		assert.Equal(t, want, it.content(f))
		if f == feed.JSON {
			want = given
		}
		assert.Equal(t, want, it.value("description", "summary"))
	})
}

func TestTextAsJSON(t *testing.T) {
	given := feed.Item{Summary: feed.Plain("<b> is bold"), Content: feed.HTML("<b>Bold</b>")}
	data, err := json.Marshal(given)
	require.NoError(t, err)
	var back feed.Item
	require.NoError(t, json.Unmarshal(data, &back))
	assert.Equal(t, given, back)
	assert.Equal(t, "<b> is bold|<b>Bold</b>", fmt.Sprint(given.Summary, "|", given.Content))

	var texts []feed.Text
	require.NoError(t, json.Unmarshal([]byte(`["a", {"html": "b"}, "", {}, null]`), &texts))
	assert.Equal(t, []feed.Text{feed.Plain("a"), feed.HTML("b"), {}, {}, {}}, texts)
	for _, bad := range []string{`1`, `{"text": "a"}`, `{"html": 1}`} {
		assert.ErrorContains(t, json.Unmarshal([]byte(bad), new(feed.Text)), "a Text is a string or an object", bad)
	}
}

func TestTitleFromText(t *testing.T) {
	kana := strings.Repeat("か", 78)
	for text, want := range map[string]string{
		"<p>Short\nnote</p>":            "Short note",
		strings.Repeat("word ", 30):     strings.Repeat("word ", 15) + "word…",
		strings.Repeat("字", 200):        strings.Repeat("字", 79) + "…",
		strings.Repeat("x", 80):         strings.Repeat("x", 80),
		kana + "🇯🇵" + kana:              kana + "…",
		kana + "か\u3099" + kana:         kana + "…",
		"<span hidden>Not </span>shown": "shown",
	} {
		assert.Equal(t, want, read(t, notes(feed.Item{Content: feed.HTML(text)}), feed.Atom).value("entry/title"))
	}
}

func TestExcerpt(t *testing.T) {
	for _, c := range []struct {
		text string
		n    int
		want string
	}{
		{"Rye bread", 9, "Rye bread"},
		{" Rye\r\n\tbread\x00 ", math.MaxInt, "Rye bread"},
		{"Rye bread", 8, "Rye…"},
		{"Rye bread rolls", 10, "Rye bread…"},
		{"Rye bread", 3, "Ry…"},
		{"Rye bread", 1, "…"},
		{"Rye bread", 0, ""},
		{"Rye bread", math.MinInt, ""},
		{" ", 5, ""},
		{"<b> is bold", 8, "<b> is…"},
		{"See https://example.com/a/long/address", 30, "See…"},
		{"Go 语言很好用", 6, "Go 语言…"},
		{"我们使用Kubernetes部署", 9, "我们使用…"},
		{"ภาษาไทยที่นี่", 9, "ภาษาไทย…"},
		{"한국어 문장입니다", 7, "한국어…"},
		{"cafe\u0301s", 5, "caf…"},
		{"a 🇯🇵🇸🇪🇫🇷", 6, "a 🇯🇵…"},
		{"👩‍👩‍👧 family", 4, "…"},
	} {
		assert.Equal(t, feed.Plain(c.want), feed.Plain(c.text).Excerpt(c.n), "%q, %d", c.text, c.n)
	}
}

// The prefix that Excerpt reads may end anywhere in a tag, a reference or a character.
func TestExcerptOfHTML(t *testing.T) {
	const unit = `<p title="a > b">Fish&nbsp;&amp; 字&CounterClockwiseContourIntegral;<!-- x --></p>` +
		`<script>"<p>"</script><b hidden>no</b><textarea>é</textarea>`
	post := feed.HTML(strings.Repeat(unit, 40))
	for n := range 600 {
		got := post.Excerpt(n)
		require.Equal(t, feed.Plain(post.Plain()).Excerpt(n), got)
		require.LessOrEqual(t, utf8.RuneCountInString(got.Plain()), n)
	}
	assert.Equal(t, feed.Plain("Fish & 字∳ é…"), post.Excerpt(14))
}

func BenchmarkExcerpt(b *testing.B) {
	for _, paragraphs := range []int{100, 100_000} {
		post := feed.HTML(strings.Repeat("<p>A <em>dark</em> loaf &amp; a light one.</p>", paragraphs))
		b.Run(fmt.Sprint(paragraphs), func(b *testing.B) {
			for b.Loop() {
				post.Excerpt(200)
			}
		})
	}
}

func ExampleText_Excerpt() {
	post := feed.HTML("<h2>Rye &amp; caraway</h2><p>Feed the starter the night before.</p>")
	fmt.Println(post.Excerpt(30))
	fmt.Println(feed.Plain("前一天晚上先喂好酵种。").Excerpt(6))
	// Output:
	// Rye & caraway Feed the…
	// 前一天晚上…
}

const katex = `<span class="katex"><span class="katex-mathml"><math><mi>x</mi></math></span>` +
	`<span class="katex-html" aria-hidden="true"><span>x</span></span></span>`

func TestFormulaIsShownOnce(t *testing.T) {
	assert.Equal(t, "Let x be", feed.HTML("Let "+katex+" be").Plain())
}

// An item with no ID gets one from its title, which is therefore read as it always was.
func TestFormulaInATitle(t *testing.T) {
	for id, want := range map[string]string{"urn:post:1": "x", "": "xx"} {
		it, err := scanRow(t, feed.Scanner{}, "title_html id", katex, id)
		require.NoError(t, err)
		assert.Equal(t, want, it.Title)

		entry := `<title type="html"><![CDATA[` + katex + `]]></title>`
		if id != "" {
			entry += "<id>" + id + "</id>"
		}
		doc := `<feed xmlns="http://www.w3.org/2005/Atom"><entry>` + entry + `</entry></feed>`
		res, err := feedread.Parse(strings.NewReader(doc))
		require.NoError(t, err)
		assert.Equal(t, want, res.Channel.Items[0].Title)
	}
}

func TestTextOfHTMLWrappedInCDATA(t *testing.T) {
	assert.Equal(t, "Cold water", feed.HTML("<![CDATA[<p>Cold water</p>]]>").Plain())
	long := feed.HTML("<![CDATA[" + strings.Repeat("Cold water ", 500) + "]]>")
	assert.Equal(t, "Cold water…", long.Excerpt(12).Plain())
	assert.Equal(t, "<![CDATA[a]]>", feed.Plain("<![CDATA[a]]>").Excerpt(20).Plain())
}
