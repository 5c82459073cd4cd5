package feed_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest/anyfeed"
)

// legal is the rule for characters, written the plain way.
func legal(s string) string {
	var b strings.Builder
	for _, r := range strings.ToValidUTF8(s, string(utf8.RuneError)) {
		switch {
		case r == '\v' || r == '\f':
			b.WriteByte(' ')
		case r == '\t' || r == '\n' || r == '\r' || r >= ' ' && r != 0xFFFE && r != 0xFFFF:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// mayBeRepaired matches HTML that has an attribute, a comment, CDATA, or a tag with no end.
var mayBeRepaired = regexp.MustCompile(`=|<!--|^\s*<!\[CDATA|<[^>]*$`)

// newlines does what an HTML parser does first.
var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func anyChannelEncodes(t *rapid.T) {
	c := anyfeed.Channel().Draw(t, "channel")
	before := anyfeed.Dump(c)
	for _, f := range allFormats {
		doc := encode(t, c, f)
		require.True(t, utf8.ValidString(doc))
		root := parse(t, doc)
		require.Equal(t, strings.Fields(legal(c.Title)),
			strings.Fields(root.value("channel/title", "title")))
		require.Len(t, root.items(), len(c.Items))

		seen := map[string]bool{}
		for i, it := range root.items() {
			given, id := c.Items[i], root.ids()[i]
			if title := legal(given.Title); strings.TrimSpace(title) != "" {
				require.Equal(t, strings.Fields(title), strings.Fields(it.value("title")))
			}
			text := legal(given.Content.String())
			if given.Content.IsHTML() && strings.TrimSpace(text) != "" && !mayBeRepaired.MatchString(text) {
				require.Equal(t, newlines.Replace(text), newlines.Replace(it.content(f)))
			}
			require.NotEmpty(t, strings.TrimSpace(id))
			if strings.TrimSpace(legal(given.ID)) == "" || f == feed.RSS1 {
				require.False(t, seen[id], "the ID %q is used twice", id)
			}
			seen[id] = true
		}
		for _, p := range c.Check(f) {
			require.True(t, p.Severity < feed.Error || p.Code == "duplicate-id", p)
		}
		require.Equal(t, doc, encode(t, c, f))

		var streamed strings.Builder
		require.NoError(t, feed.Encoder{Format: f}.Stream(&streamed, c, sequence(nil, c.Items...)))
		require.Len(t, parse(t, streamed.String()).items(), 2*len(c.Items))
	}
	require.Equal(t, before, anyfeed.Dump(c))
}

func TestAnyChannelEncodes(t *testing.T) { anyfeed.Check(t, anyChannelEncodes) }

func FuzzAnyChannelEncodes(f *testing.F) {
	f.Add([]byte(strings.Repeat("any channel \x01\xfe", 400)))
	f.Fuzz(rapid.MakeFuzz(anyChannelEncodes))
}
