package aggregate

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHistoryForgetsOnlyTheOldestAbsentCopies(t *testing.T) {
	var h history
	h.set(nil)
	for i := range minAbsent + 3 {
		h.add(claim{Copy: copyKey{"a", strconv.Itoa(i)}, ID: strconv.Itoa(i)})
	}
	sources := []*subscription{{key: "a", state: state{Posts: []*post{{ID: "0"}}}}}
	h.trim(sources, 200)
	assert.Len(t, h.claims, minAbsent+3, "a longer feed keeps more")
	h.trim([]*subscription{{key: "a", waiting: true}}, 100)
	assert.Len(t, h.claims, minAbsent+3, "a source that waits loses nothing")
	h.trim(sources, 100)
	assert.Len(t, h.claims, minAbsent+1)
	assert.Equal(t, []string{"0", "3"}, []string{h.claims[0].ID, h.claims[1].ID})
	assert.Equal(t, 1, h.index[copyKey{"a", "3"}])
}
