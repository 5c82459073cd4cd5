package feedcheck

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/feedtest"
)

// showTags has all that directories require of a show, but for itunes:explicit.
const showTags = `<language>en</language><itunes:image href="https://example.com/a.png"/>` +
	`<itunes:category text="Technology"/><itunes:author>A</itunes:author>` +
	`<itunes:owner><itunes:email>a@example.com</itunes:email></itunes:owner>` +
	`<guid xmlns="https://podcastindex.org/namespace/1.0">9b024349-ccf0-5f69-a609-6b82873eab3c</guid>`

func TestReportsEachCauseOnce(t *testing.T) {
	const (
		show    = showTags
		clean   = "<itunes:explicit>false</itunes:explicit>"
		episode = `<enclosure url="https://example.com/1.mp3" type="audio/mpeg" length="%s"/>`
		bare    = "<title>T</title><link>https://example.com/1</link>"
	)
	for name, c := range map[string]struct {
		in   string
		want []string
	}{
		"sound":        {rss("", post("a", -1), post("b", -2)), nil},
		"ampersand":    {rss("", post("a", -1)+"<category>R&D</category>"), []string{"error bare-ampersand 3"}},
		"same guid":    {rss("", post("a", -1), post("a", -2)), []string{"error duplicate-id 4 Items[1].ID"}},
		"cut off":      {strings.TrimSuffix(rss("", bare), "</item>\n</channel></rss>"), []string{"error cut-off 3", "info cut-item 3 Items[0]"}},
		"no date":      {rss("", bare), []string{"warning no-date 3 Items[0].Published"}},
		"bad date":     {rss("", bare+"<pubDate>soon</pubDate>"), []string{"warning bad-date 3 Items[0].Published"}},
		"future":       {rss("", post("a", -1), post("b", 9)), []string{"warning future-date 4 Items[1].Published"}},
		"out of order": {rss("", post("a", -2), post("b", -1), post("c", -3)), []string{"warning out-of-order 4 Items[1].Published"}},
		"oldest first": {rss("", post("a", -3), post("b", -2), post("c", -1)), []string{"info out-of-order 2 Items"}},
		"bad length":   {rss("", post("a", -1)+fmt.Sprintf(episode, "big")), []string{"warning bad-number 3 Items[0].Enclosures"}},
		"webmaster":    {rss("<webMaster>ann@example.com</webMaster>", post("a", -1)), nil},
		"media":        {rss("", post("a", -1)+`<media:thumbnail width="9" height="9"/>`), []string{"warning missing-attribute 3 Items[0].Image"}},
		"control in JSON": {
			"{\"version\":\"https://jsonfeed.org/version/1.1\",\"title\":\"a\x01b\",\"feed_url\":\"https://example.com/f\",\"items\":[]}",
			[]string{"error illegal-character 1", "warning no-items 1 Items"},
		},

		"podcast":           {rss(show+clean, post("a", -1)+fmt.Sprintf(episode, "9")), nil},
		"stray tag":         {rss("<itunes:author>Ann</itunes:author>", post("a", -1)), nil},
		"stray category":    {rss(`<itunes:category text="News"/>`, post("a", -1)), nil},
		"one recording":     {rss(clean, post("a", -1)+fmt.Sprintf(episode, "9"), post("b", -2), post("c", -3)), nil},
		"no explicit":       {rss(show, post("a", -1)+fmt.Sprintf(episode, "9")), []string{"error podcast-missing 2 Show.Explicit"}},
		"bad explicit":      {rss(show+"<itunes:explicit>eh</itunes:explicit>", post("a", -1)+fmt.Sprintf(episode, "9")), []string{"error bad-value 2 Show.Explicit"}},
		"episode, no file":  {rss(show+clean, post("a", -1)), []string{"error podcast-missing 3 Items[0].Enclosures"}},
		"episode, no size":  {rss(show+clean, post("a", -1)+fmt.Sprintf(episode, "0")), []string{"error missing 3 Items[0].Enclosures[0].Size"}},
		"episode, bad size": {rss(show+clean, post("a", -1)+fmt.Sprintf(episode, "big")), []string{"error bad-number 3 Items[0].Enclosures"}},
	} {
		t.Run(name, func(t *testing.T) {
			v := Document(strings.NewReader(c.in), &Options{Now: testNow})
			assert.Equal(t, c.want, summarize(v))
			for _, p := range v.Problems {
				assert.Regexp(t, `; `, p.Message, "the message has a fix")
			}
		})
	}
}

func TestOwnFilesPass(t *testing.T) {
	for pattern, spotless := range map[string]bool{
		"testdata/full.*": true, "podcast/testdata/show.*": true, "ext/testdata/modules.*": true,
		"testdata/minimal.*": false, "testdata/awkward.*": false, // which do lack dates and sizes
	} {
		files, err := filepath.Glob(filepath.Join(feedtest.Root(), pattern))
		require.NoError(t, err)
		require.Len(t, files, 5)
		for _, file := range files {
			data, err := os.ReadFile(file)
			require.NoError(t, err)
			v := Document(bytes.NewReader(data), &Options{Now: testNow})
			assert.Zero(t, v.Errors, "%s: %v", file, v.Problems)
			isObsolete := strings.Contains(file, "atom03")
			assert.False(t, spotless && !isObsolete && v.Warnings > 0, "%s: %v", file, v.Problems)
		}
	}
}
