package feed

import (
	"runtime"
	"strings"
	"testing"
	"time"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
)

func TestARecycledPipelineKeepsNothingOfTheChannelAlive(t *testing.T) {
	p := &pipeline{format: RSS1}
	id := "urn:x:" + strings.Repeat("a", 100)
	text := weak.Make(unsafe.StringData(id))
	extensions := []Extension{Element{Space: Namespace{URI: "urn:x:a"}, Name: "a", Text: id}}
	c := New("Notes", "https://example.com/", "").Add(Item{ID: id, Extensions: extensions})
	p.open(c, "", time.Time{})
	p.repair(0, &c.Items[0])
	p.recycle()

	runtime.GC()
	assert.Nil(t, text.Value())
	runtime.KeepAlive(p)
}
