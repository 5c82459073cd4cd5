package dates

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNoWordHasTwoMeanings(t *testing.T) {
	for i, names := range monthNames {
		for name := range strings.FieldsSeq(names) {
			month, _ := lookup(months, name)
			assert.Equal(t, i+1, month, name)
			assert.False(t, among(weekdays, name) || among(joiners, name) || among(afterClock, name), name)
			_, err := namedOffset(name, day{2024, 1, 1}.midnight())
			assert.Error(t, err, "%s is also a zone", name)
		}
	}
}
