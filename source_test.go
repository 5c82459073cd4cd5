package feed

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestSmallFeedsDoNotInheritLargeLists(t *testing.T) {
	var s source
	use := func(size int) {
		c := New("Notes", "https://example.com/", "")
		for i := range size {
			c.Add(Item{ID: strconv.Itoa(i)})
			c.Extensions = append(c.Extensions, Element{Space: Namespace{URI: "urn:x:a"}, Name: "a"})
		}
		s.format = RSS1
		s.open(c, "", time.Time{})
		s.recycle()
	}
	use(5000)
	assert.GreaterOrEqual(t, cap(s.ids.list), 5000, "the next feed may be as large")
	use(10)
	use(10)
	assert.Less(t, cap(s.ids.list)+cap(s.extras.XML), 100)
	assert.Equal(t, make([]string, cap(s.ids.list)), s.ids.list[:cap(s.ids.list)])
}
