package codes

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestExists(t *testing.T) {
	assert.True(t, Exists(ActiveContent) && Exists(DTD) && Exists(XMLVersion))
	for _, s := range []string{"", "bad", "BadURL", "bad-url\"", "url"} {
		assert.False(t, Exists(s), s)
	}
}

func TestTally(t *testing.T) {
	tally, listed, notes := Tally{}, 0, 0
	for range MaxAlike + 3 {
		ok, instead := tally.Add(0, Missing)
		if ok {
			listed++
		}
		notes += strings.Count(instead, "not listed")
	}
	assert.Equal(t, []int{MaxAlike, 1}, []int{listed, notes})
	ok, _ := tally.Add(1, Missing)
	assert.True(t, ok, "infos must not crowd out a warning")
}

func TestMessages(t *testing.T) {
	long, short := strings.Repeat("é", 60), strings.Repeat("é", 50)+"…"
	assert.Equal(t, `"a\x1b" as "`+short+`", 5%`, Fill("%s as %s, 5%", "%s", []string{"a\x1b", long}))

	message, value := Sprintf("%s %d is %q, not %q", "item", 3, long, "b")
	assert.Equal(t, `item 3 is "`+short+`", not "b"`, message)
	assert.Equal(t, short, value)
}
