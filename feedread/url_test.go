package feedread_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/feedread"
)

func TestOnlyAWebLinkIsABase(t *testing.T) {
	res, err := feedread.Parse(strings.NewReader(`<rss version="2.0"><channel><link>https://example.com/</link>
		<item><link>data://x/</link><description>&lt;a href="y">y&lt;/a></description></item></channel></rss>`))
	require.NoError(t, err)
	it := res.Channel.Items[0]
	assert.Equal(t, `<a href="https://example.com/y">y</a>`, it.Summary.HTML()+it.Content.HTML())
}

// An ID may be derived from a title, so it is read as it always was.
func TestTitleKeepsTheCopyOfAFormula(t *testing.T) {
	res, err := feedread.Parse(strings.NewReader(`<feed xmlns="http://www.w3.org/2005/Atom"><entry><title type="html">
		<![CDATA[<math>x</math><span aria-hidden="true">y</span>]]></title></entry></feed>`))
	require.NoError(t, err)
	assert.Equal(t, "xy", res.Channel.Items[0].Title)
}
