package convert_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/convert"
	"github.com/feed/feed/internal/feedtest"
)

// tolerated has the problems that a copy may keep: those of IDs, which never
// change, and those that the W3C's validator does not count as errors.
var tolerated = []string{
	"bad-guid", "bad-id", "odd-id",
	"empty-element", "html-in-text", "incomplete", "obsolete", "podcast-category", "redundant",
	"double-encoded", "missing", "unknown-charset",
}

func TestCopiesAreValid(t *testing.T) {
	converted := 0
	for _, dir := range []string{"corpus/real", "cases/documents"} {
		files, err := filepath.Glob(filepath.Join(feedtest.Shared(t, dir), "*"))
		require.NoError(t, err)
		for _, file := range files {
			data, err := os.ReadFile(file)
			require.NoError(t, err)
			for _, to := range []feed.Format{feed.RSS1, feed.RSS2, feed.Atom} {
				res, err := feedread.Parse(bytes.NewReader(data))
				if err != nil {
					break // it is not a feed
				}
				convert.Prepare(res, to, file, "")
				var out bytes.Buffer
				require.NoError(t, feed.Encoder{Format: to}.Encode(&out, res.Channel), file)
				res, err = feedread.Parser{Validate: true}.Parse(&out)
				require.NoError(t, err, file)
				converted++
				for _, p := range res.Problems {
					if p.Severity > feed.Info {
						assert.Contains(t, tolerated, p.Code, "%s as %v: %v", file, to, p)
					}
				}
			}
		}
	}
	assert.Greater(t, converted, 200)
}

func TestSaysWhatIsLeftOut(t *testing.T) {
	res, err := feedread.Parse(strings.NewReader(`<?xml-stylesheet type="text/xsl" href="xsl.php"?>
		<rss version="2.0" xmlns:sy="http://purl.org/rss/1.0/modules/syndication/"><channel><title>T</title>
		<link>https://example.com/</link><description>D</description><sy:updatePeriod>often</sy:updatePeriod>
		</channel></rss>`))
	require.NoError(t, err)
	problems := convert.Prepare(res, feed.RSS2, "feed.xml", "")
	require.Len(t, problems, 2)
	assert.Contains(t, problems[0].Message, "xml-stylesheet")
	assert.Regexp(t, `sy:updatePeriod is "often".*left out`, problems[1].Message)
}

func TestKeepsHTMLOfShowDescription(t *testing.T) {
	const notes = `See <a href="https://example.com/x">this</a>`
	res, err := feedread.Parse(strings.NewReader(`<rss version="2.0"><channel><title>T</title>
		<link>https://example.com/</link><description><![CDATA[` + notes + `]]></description>
		<author xmlns="http://www.itunes.com/dtds/podcast-1.0.dtd">A</author></channel></rss>`))
	require.NoError(t, err)
	assert.Empty(t, convert.Prepare(res, feed.RSS2, "feed.xml", ""))
	var out bytes.Buffer
	require.NoError(t, feed.Encoder{Format: feed.RSS2}.Encode(&out, res.Channel))
	res, err = feedread.Parse(&out)
	require.NoError(t, err)
	assert.Equal(t, feed.HTML(notes), res.Channel.Description)
}
