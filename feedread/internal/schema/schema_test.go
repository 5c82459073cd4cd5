package schema

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/podcast"
)

// TestTables compiles every rule, and checks what the walker takes for granted.
func TestTables(t *testing.T) {
	known := map[string]bool{"": true}
	for _, prefix := range prefixes {
		known[prefix] = true
	}
	seen := map[*rule]bool{}
	var visit func(r *rule, path string)
	visit = func(r *rule, path string) {
		require.NotNil(t, r, path)
		if seen[r] || r.rows == nil {
			return
		}
		seen[r] = true
		rows := r.rows()
		assert.LessOrEqual(t, len(rows.children), maxRows, path)
		assert.LessOrEqual(t, len(rows.attrs), 64, path)
		for _, a := range rows.attrs {
			assert.True(t, known[a.prefix] && a.text != nil, "%s/@%s", path, a.name)
		}
		for _, c := range rows.children {
			assert.True(t, known[c.prefix] && !strings.Contains(c.local, "#"), "%s/%s", path, c.name)
			visit(c.rule, path+"/"+c.String())
		}
	}
	for _, r := range []*rule{rss09, rss1, rss2, atom03Feed, atomFeed, opml} {
		visit(r, "")
	}
}

// The tables have the strict spelling of each iTunes tag, and package podcast its field.
func TestITunesTagsAgreeWithPodcast(t *testing.T) {
	show := podcast.Show{
		Image: "https://a.example/a.png", Categories: []podcast.Category{{Name: "Arts", Sub: "Food"}},
		Author: "A", Owner: podcast.Owner{Name: "A", Email: "a@a.example"}, Title: "T", Subtitle: "S",
		Summary: "S", Keywords: []string{"k"}, Type: podcast.Serial, Complete: true, Block: true,
		NewFeedURL: "https://a.example/", AppleVerify: "v",
	}
	episode := podcast.Episode{
		Number: 1, Season: 1, Type: podcast.BonusEpisode, Duration: time.Hour, Image: show.Image,
		Explicit: new(true), Block: true, Title: "T", Subtitle: "S", Summary: "S", Author: "A",
		Keywords: []string{"k"},
	}
	for _, c := range []struct {
		x    feed.Extension
		item *feed.Item
		tags table
	}{{show, nil, itunesShow}, {episode, new(feed.Item), itunesEpisode}} {
		listed := compile([]table{c.tags})
		w, seen := newWalker(feed.RSS2, ns.None, false), new([maxRows]bool)
		for _, el := range c.x.Elements(feed.Scope{Format: feed.RSS2, Channel: new(feed.Channel), Item: c.item}) {
			w.childOf(toNode(el), toNode(el), listed, seen)
		}
		assert.Empty(t, w.Found)

		for _, tag := range listed.children {
			assert.True(t, seen[tag.index] || tag.local == "pubDate", "podcast does not write %s", tag.name)
			if _, field, ok := strings.Cut(place{item: -1, child: tag.name}.path(), "."); ok {
				assert.True(t, reflect.ValueOf(c.x).FieldByName(field).IsValid(), "no field %s", field)
			}
		}
	}
}

func TestValues(t *testing.T) {
	for _, c := range []struct {
		rule      *rule
		good, bad string // separated by "|"
	}{
		{absolute, "https://a.example/x?y#z|ftp://a.example/|mailto:a@b.c|urn:isbn:1|http://[::1]/",
			"|/x|a.example|http:/x|ftp:x|http://a b/|http://a.example/é|urn:a|tag:x"},
		{reference, "|/x|../é|//a.example/|#f|?q=a:b", "a b|http://|<x>|%zz|:x"},
		{iri, "https://a.example/é|tag:a.example,2024-01:x#y|urn:uuid:60a76c80-d399-11d9-b93C-0003939e0af6",
			"x|tag:a.example,24:x|tag:A.example,2024:x|urn:uuid:1|urn:a.b:c|urn:ab:c/d"},
		{rfc822, "Mon, 04 Mar 2024 10:00:00 +0000|4 Mar 24 10:00 EST",
			"|Tue, 04 Mar 2024 10:00:00 GMT|04 Mar 2024 10:00:00 UTC|04 Mar 2024 10:00:00 +01:00|2024-03-04"},
		{rfc3339, "2024-03-04T10:00:00Z|2024-03-04T10:00:00.5-01:00",
			"2024-03-04|2024-03-04T10:00Z|2024-03-04t10:00:00z|2024-02-30T10:00:00Z|2024-03-04T24:00:00Z"},
		{w3cDate, "2024|2024-03|2024-03-04T10:00Z", "2024-03-04T10:00:00|20240304|2024-W10"},
		{mailbox, "a@b.example|a@b.example (Ann)|mailto:a@b.example", "Ann|Ann <a@b.example>|Ann (a@b.example)|a@b"},
		{language, "en|pt-BR|haw|x-klingon", "|english|en_US|jp|zz"},
		{mediaType, `a/b|text/html; charset=utf-8|a/b;c="d e"`, "|mp3|a/|a/b c|a/b;"},
		{quantity, "0|1.5|44.", "|-1|.5|1e3|1,5|NaN"},
		{duration, "0|754|75:30|1:02:03", "|1:2|1:60|12.5|1:02:03:04"},
		{point, "45.2 -71.9", "45.2|45.2,-71.9|1 2 3 4|N45 W71"},
	} {
		for s := range strings.SplitSeq(c.good, "|") {
			assert.True(t, c.rule.text.valid(s), "%q is %s", s, c.rule.text.want)
		}
		for s := range strings.SplitSeq(c.bad, "|") {
			assert.False(t, c.rule.text.valid(s), "%q is not %s", s, c.rule.text.want)
		}
	}
}

// GeoRSS has names that differ only in letter case.
func TestFindAlwaysChoosesOneSpelling(t *testing.T) {
	for range 20 {
		r := compile([]table{anywhere})
		assert.Equal(t, "featureName", r.find(name{"georss", "FEATURENAME"}).local)
		assert.Equal(t, "featurename", r.find(name{"georss", "featurename"}).local)
	}
}
