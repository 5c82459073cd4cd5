package feed_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

func TestFeedIsDatedFromDatesThatHavePassed(t *testing.T) {
	typo := time.Date(2206, 1, 1, 0, 0, 0, 0, time.UTC)
	mistyped := feed.Item{ID: "2", Published: day(2), Updated: typo}
	datedByNewestRow := notes(mistyped)
	datedByNewestRow.Updated = typo
	for want, c := range map[string]*feed.Channel{
		"2024-03-03T10:00:00Z": notes(mistyped, feed.Item{ID: "1", Published: day(1), Updated: day(3)}),
		"2024-03-02T10:00:00Z": datedByNewestRow,
		"1970-01-01T00:00:00Z": notes(feed.Item{ID: "1", Updated: typo}),
	} {
		doc := encode(t, c.Due(day(20)), feed.Atom)
		assert.Equal(t, want, parse(t, doc).value("updated"))
		assert.Equal(t, "2206-01-01T00:00:00Z", parse(t, doc).value("entry/updated"))
		assert.Equal(t, doc, get(&feed.Handler{Format: feed.Atom, Load: serving(c)}).Body.String())

		name := filepath.Join(t.TempDir(), "feed.xml")
		require.NoError(t, c.WriteFile(name, feed.Atom))
		written, err := os.ReadFile(name)
		require.NoError(t, err)
		assert.Equal(t, doc, string(written))
	}
}

func TestCachedFeedIsRedatedWhenAnEditsTimeComes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := notes(feed.Item{ID: "1", Published: time.Now(), Updated: time.Now().Add(time.Minute)})
		h := &feed.Handler{Format: feed.Atom, Load: serving(c), Audience: feed.Everyone, CacheFor: time.Hour}
		assert.Equal(t, "2000-01-01T00:00:00Z", parse(t, get(h).Body.String()).value("updated"))
		time.Sleep(time.Minute)
		assert.Equal(t, "2000-01-01T00:01:00Z", parse(t, get(h).Body.String()).value("updated"))
	})
}
