package podcast_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/podcast"
)

func TestColumns(t *testing.T) {
	columns := podcast.Columns()
	var it feed.Item
	require.NoError(t, columns["season"](&it, " "))
	assert.Empty(t, it.Extensions)
	for name, text := range map[string]string{
		"episode": "3", "episode_number": "3.0", "season": "1", "season_name": "Grains", "episode_type": "Bonus",
		"episode_title": "Rye",
		"episode_image": "3.png", "subtitle": "Dark", "duration": "1:02:03", "explicit": "0", "block": "true",
		"chapters_url": "3.json", "transcript_url": "3", "transcript_type": "text/vtt",
	} {
		require.NoError(t, columns[name](&it, text), name)
	}
	assert.Equal(t, []feed.Extension{&podcast.Episode{
		Number: 3, Season: 1, SeasonName: "Grains", Type: podcast.BonusEpisode, Title: "Rye",
		Image: "3.png", Subtitle: "Dark",
		Duration: 3723 * time.Second, Explicit: new(false), Block: true, Chapters: "3.json",
		Transcripts: []podcast.Transcript{{URL: "3", Type: "text/vtt"}},
	}}, it.Extensions)

	assert.EqualError(t, columns["episode"](&it, "three"), `"three" is not a whole number of 0 or more`)
	assert.EqualError(t, columns["episode_type"](&it, "extra"), `"extra" is not one of full, trailer, bonus`)
	assert.EqualError(t, columns["explicit"](&it, "maybe"), `"maybe" is not true or false`)
}
