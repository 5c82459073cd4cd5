package podcast_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/podcast"
)

func TestWriteChapters(t *testing.T) {
	chapters := []podcast.Chapter{
		{Start: 61118 * time.Millisecond, Title: `"Q" & A`, URL: "https://example.com/a b"},
		{Title: "Intro\x00", Image: "https://example.com/1.png"},
	}
	var b strings.Builder
	require.NoError(t, podcast.WriteChapters(&b, chapters))
	assert.JSONEq(t, `{"version": "1.2.0", "chapters": [
		{"startTime": 0, "title": "Intro", "img": "https://example.com/1.png"},
		{"startTime": 61.118, "title": "\"Q\" & A", "url": "https://example.com/a%20b"}]}`, b.String())
	assert.NotZero(t, chapters[0].Start, "the caller's order stays")

	b.Reset()
	require.NoError(t, podcast.WriteChapters(&b, nil))
	assert.JSONEq(t, `{"version": "1.2.0", "chapters": []}`, b.String())
}

func TestWriteChaptersRefuses(t *testing.T) {
	for want, c := range map[string]podcast.Chapter{
		"chapters[1] has no Title":   {Title: " "},
		"chapters[1] has a negative": {Title: "A", Start: -time.Second},
		"chapters[1].URL":            {Title: "A", URL: "javascript:alert(1)"},
		"chapters[1].Image":          {Title: "A", Image: "/1.png"},
	} {
		var b strings.Builder
		assert.ErrorContains(t, podcast.WriteChapters(&b, []podcast.Chapter{{Title: "A"}, c}), want)
		assert.Empty(t, b.String())
	}
}

func TestManualShowsTheExamples(t *testing.T) {
	for _, heading := range []string{"# Podcasts", "## Episodes from", "## Chapters"} {
		feedtest.SourceHas(t, "example_test.go", feedtest.CodeBlock(t, "docs/podcasts.md", heading, "go"))
	}
}
