package mediatype

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOfURL(t *testing.T) {
	assert.Equal(t, "audio/mpeg", OfURL("https://example.com/1.MP3?as=.pdf#t=1"))
	assert.Equal(t, Unknown, OfURL("https://example.com/1.mp3/play"))
}

func TestEssence(t *testing.T) {
	assert.Equal(t, "text/html", Essence(" Text/HTML ; charset=utf-8"))
}

func TestSame(t *testing.T) {
	assert.True(t, Same("audio/x-m4a", "Audio/MP4; codecs=mp4a"))
	assert.True(t, Same("audio/mp3", "audio/mpeg"))
	assert.False(t, Same("audio/mp4", "video/mp4"))
}
