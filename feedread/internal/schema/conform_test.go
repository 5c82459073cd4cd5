package schema_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/feedread/internal/schema"
)

func TestConform(t *testing.T) {
	const url = "https://example.com/a"
	layout := regexp.MustCompile(`\n\s*| xmlns:\w+="[^"]*"`)
	for _, c := range []struct {
		in         string
		to         feed.Format
		has, lacks string
		problems   string
	}{
		{rss("", `<itunes:explicit>clean</itunes:explicit>`), feed.RSS2, `explicit>false<`, "clean", "info bad-value"},
		{rss("", `<itunes:explicit>maybe</itunes:explicit>`), feed.Atom, "", "maybe", "warning bad-value"},
		{rss("", `<itunes:duration>1:2:3</itunes:duration>`), feed.RSS2, `duration>3723<`, "1:2:3", "info bad-value"},
		{rss("", `<itunes:episodeType>Full</itunes:episodeType>`), feed.RSS2, `>full<`, "Full", "info bad-value"},
		{rss("", `<itunes:season>1</itunes:season><itunes:season>2</itunes:season>`), feed.RSS2,
			`season>1<`, "season>2<", "warning repeated-element"},
		{rss("", `<itunes:season>x</itunes:season><itunes:season>2</itunes:season>`), feed.RSS2,
			`season>2<`, "season>x<", "warning bad-number"},
		{rss(`<itunes:category text="tv and film"><itunes:category text="Soaps"/></itunes:category>`, ""), feed.RSS2,
			`<itunes:category text="TV &`, "Soaps", "info podcast-category; warning podcast-category"},
		{rss(`<itunes:owner><itunes:name>Ann</itunes:name></itunes:owner>`, ""), feed.RSS2,
			"", "itunes:owner", "warning missing-element"},
		{rss(`<slash:comments>3</slash:comments>`, ""), feed.RSS2, "", "comments", "warning undefined-element"},
		{rss(`<language>jp</language>`, ""), feed.RSS2, "", "jp", "warning bad-language"},
		{rss("", `<media:content url="`+url+`" width="wide" height="9px"/>`), feed.RSS2,
			`url="` + url + `" height="9"`, "wide", "warning bad-number; info bad-number"},
		{rss("", `<media:credit role="Chef">Ann</media:credit>`), feed.RSS2, `credit>Ann<`, "Chef", "warning bad-value"},
		{rss("", `<georss:point>1.5, 2</georss:point>`), feed.Atom, `>1.5 2<`, "1.5,", "info bad-value"},
		{rss("", `<trackback:ping>`+url+`</trackback:ping>`), feed.RSS1, `ping rdf:resource="` + url, ">" + url, ""},
		{rdf("", `<trackback:ping rdf:resource="`+url+`"/>`), feed.RSS2, `ping>` + url, "rdf:resource", ""},
		{rdf(`<cc:license rdf:resource="`+url+`"/>`, ""), feed.Atom, `Commons:license>` + url, "cc:license", ""},
		{atom("", `<x:a>b<c xmlns="">d</c>e</x:a>`), feed.RSS2, `>b<stray:c>d</stray:c>e<`, "<c>", "info no-namespace"},
		{atom(`<fh:complete/><link rel="next" href="`+url+`"/>`, ""), feed.Atom,
			`rel="next"`, "complete", "warning bad-paging"},
	} {
		name := strings.Replace(c.in, spaces, "", 1)
		res, err := feedread.Parse(strings.NewReader(c.in))
		require.NoError(t, err)
		shared := [...][]feed.Extension{res.Channel.Extensions, res.Channel.Items[0].Extensions}
		before := fmt.Sprint(shared)

		var problems []string
		for _, p := range schema.Conform(res.Channel, c.to) {
			problems = append(problems, fmt.Sprint(p.Severity, " ", p.Code))
		}
		assert.Equal(t, c.problems, strings.Join(problems, "; "), name)
		assert.Equal(t, before, fmt.Sprint(shared), "the old extensions were changed in place")
		assert.Empty(t, schema.Conform(res.Channel, c.to), "a second run found more in %s", name)

		var out strings.Builder
		require.NoError(t, feed.Encoder{Format: c.to}.Encode(&out, res.Channel))
		assert.Empty(t, check(t, out.String()), name)
		got := layout.ReplaceAllString(out.String(), "")
		assert.Contains(t, got, c.has)
		assert.NotContains(t, got, c.lacks)
	}
}
