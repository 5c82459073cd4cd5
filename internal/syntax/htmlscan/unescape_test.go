package htmlscan

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/net/html"
)

func TestUnescapeAttrAgreesWithTokenizer(t *testing.T) {
	pieces := []string{"&", "amp", "copy", "lt", "semi", "#", "x26", "38", ";", "=", "_", " "}
	var try func(value string, depth int)
	try = func(value string, depth int) {
		z := html.NewTokenizer(strings.NewReader(`<a b="` + value + `">`))
		z.Next()
		_, want, _ := z.TagAttr()
		assert.Equal(t, string(want), unescapeAttr(value), value)
		for _, piece := range pieces {
			if depth > 0 {
				try(value+piece, depth-1)
			}
		}
	}
	try("&", 4)
}
