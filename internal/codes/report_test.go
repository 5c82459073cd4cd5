package codes

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExists(t *testing.T) {
	assert.True(t, Exists(ActiveContent) && Exists(DTD) && Exists(XMLVersion))
	for _, s := range []string{"", "bad", "BadURL", "bad-url\"", "url"} {
		assert.False(t, Exists(s), s)
	}
}

func TestTally(t *testing.T) {
	tally := Tally{Max: 2}
	var listed []int
	for line := 1; line <= 5; line++ {
		if tally.Add(0, Missing, line) {
			listed = append(listed, line)
		}
	}
	assert.Equal(t, []int{1, 2}, listed)
	assert.True(t, tally.Add(1, Missing, 6), "infos must not crowd out a warning")
	rest := tally.Unlisted()
	require.Len(t, rest, 1)
	assert.Equal(t, 3, rest[0].Line)
	assert.Equal(t, "3 more of this kind (missing) are not listed", rest[0].Message())
}

func TestMessages(t *testing.T) {
	long, short := strings.Repeat("é", 60), strings.Repeat("é", 50)+"…"
	assert.Equal(t, `"a\x1b" as "`+short+`", 5%`, Fill("%s as %s, 5%", "%s", []string{"a\x1b", long}))

	message, value := Sprintf("%s %d is %q, not %q", "item", 3, long, "b")
	assert.Equal(t, `item 3 is "`+short+`", not "b"`, message)
	assert.Equal(t, short, value)
}
