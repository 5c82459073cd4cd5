package feed_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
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
		want := given
		if f == feed.RSS1 || f == feed.RSS2 {
			want = asHTML
		}
		it := read(t, c, f).items()[0]
		assert.Equal(t, want, it.content(f))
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
		kana + "🇯🇵" + kana:              kana + "…",
		kana + "か\u3099" + kana:         kana + "…",
		"<span hidden>Not </span>shown": "shown",
	} {
		assert.Equal(t, want, read(t, notes(feed.Item{Content: feed.HTML(text)}), feed.Atom).value("entry/title"))
	}
}
