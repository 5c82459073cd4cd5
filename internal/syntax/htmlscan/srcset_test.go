package htmlscan

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSrcset(t *testing.T) {
	var got [][2]string
	for c := range Srcset(" ,w_1,h_2/a.png 1x,b.png,, c\t200w ,") {
		got = append(got, [2]string{c.URL, c.Descriptor})
	}
	assert.Equal(t, [][2]string{{"w_1,h_2/a.png", " 1x"}, {"b.png", ""}, {"c", "\t200w "}}, got)
}
