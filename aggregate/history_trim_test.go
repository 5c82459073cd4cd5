package aggregate

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHistoryForgetsOnlyTheOldestAbsentCopies(t *testing.T) {
	var h history
	h.set(nil)
	for i := range maxAbsent + 3 {
		h.add(claim{copyKey: copyKey{"a", strconv.Itoa(i)}, ID: strconv.Itoa(i)})
	}
	h.trim([]*source{{key: "a", state: state{Posts: []*post{{ID: "0"}}}}})
	assert.Len(t, h.claims, maxAbsent+1)
	assert.Equal(t, []string{"0", "3"}, []string{h.claims[0].ID, h.claims[1].ID})
	assert.Equal(t, 1, h.index[copyKey{"a", "3"}])
}
