package main

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/examples/internal/exampletest"
	"github.com/feed/feed/feedcheck"
	"github.com/feed/feed/internal/feedtest/judge"
)

func TestMain(m *testing.M) { exampletest.Main(m, main) }

func TestPodcast(t *testing.T) {
	url, _ := exampletest.Start(t, "-token", "ann")
	res := exampletest.Get(t, url+"/podcast.xml")
	require.Equal(t, http.StatusOK, res.Status)
	doc := res.Body

	t.Run("feedcheck", func(t *testing.T) {
		opts := &feedcheck.Options{AllowPrivate: true, Strict: true, Media: true}
		for _, path := range []string{"/podcast.xml", "/members/ann/podcast.xml"} {
			assert.NoError(t, feedcheck.URL(t.Context(), url+path, opts).Err())
		}
	})

	t.Run("members", func(t *testing.T) {
		members := exampletest.Get(t, url+"/members/ann/podcast.xml").Body
		for _, want := range []string{
			"<itunes:block>Yes<", "<podcast:block>yes<", "Rehearsal", url + "/members/ann/media/4.mp3",
		} {
			assert.Contains(t, members, want)
			assert.NotContains(t, doc, want)
		}
		for _, path := range []string{
			"/members/bob/podcast.xml", "/members/bob/media/4.mp3", "/members/bob/media/1.mp3",
			"/media/4.mp3", "/media/4.vtt", "/media/4.json",
		} {
			assert.Equal(t, http.StatusNotFound, exampletest.Get(t, url+path).Status, path)
		}
		assert.Equal(t, "private", exampletest.Get(t, url+"/members/ann/media/4.mp3").Header.Get("Cache-Control"))
	})

	t.Run("chapters", func(t *testing.T) {
		assert.JSONEq(t, `{"version": "1.2.0", "chapters": [
			{"startTime": 0, "title": "Up"}, {"startTime": 4.5, "title": "Down"}]}`,
			exampletest.Get(t, url+"/media/2.json").Body)
	})

	t.Run("podcastparser", func(t *testing.T) {
		episode := func(id, published, seconds, bytes int, fields string) string {
			return fmt.Sprintf(`{"guid": "tag:chimes.example.com,2024:episode/%[2]d", "link": "%[1]s/#episode-%[2]d",
				"episode_art_url": "%[1]s/media/%[2]d.png",
				"published": %[3]d, "total_time": %[4]d, "season": 1, "explicit": false, "payment_url": null,
				"enclosures": [{"url": "%[1]s/media/%[2]d.mp3", "file_size": %[5]d, "mime_type": "audio/mpeg"}],
				%[6]s}`, url, id, published, seconds, bytes, fields)
		}
		episodes := []string{ // podcastparser puts the oldest episode of a serial first
			episode(1, 1709283600, 3, 10800, `"title": "Three bells", "subtitle": "What is to come",
				"type": "trailer", "description": "A taste of the first season.",
				"description_html": "<p>A taste of the first season.</p>"`),
			episode(2, 1709888400, 8, 32400, `"title": "Up & down", "subtitle": "A scale, both ways",
				"type": "full", "number": 1, "description": "We climb five steps, and come back.",
				"description_html": "<p>We climb five steps, and <b>come back</b>.</p>"`),
			episode(3, 1710493200, 7, 28800, `"title": "The quarter hour", "subtitle": "As a clock would",
				"type": "full", "number": 2,
				"description": "Four bells in two orders. Start with the scale if you are new.",
				"description_html": "<p>Four bells in two orders. <a href=\"`+url+
				`/#episode-2\">Start with the scale</a> if you are new.</p>"`),
		}
		want := `{"title": "Small Chimes", "link": "` + url + `/", "cover_url": "` + url + `/media/cover.png",
			"description": "A few seconds of bells, made from arithmetic.", "language": "en",
			"generator": "feed's podcast example", "type": "serial", "explicit": false,
			"itunes_author": "Example Audio", "itunes_keywords": ["bells", "scales"],
			"itunes_owner": {"name": "Example Audio", "email": "audio@example.com"},
			"itunes_categories": [["Music"], ["Science", "Mathematics"]],
			"episodes": [` + strings.Join(episodes, ",") + `]}`
		assert.JSONEq(t, want, judge.Podcast(t, doc))
	})

	t.Run("every file", func(t *testing.T) {
		files := regexp.MustCompile(regexp.QuoteMeta(url)+`/media/[\w.]+`).FindAllString(doc, -1)
		files = slices.Compact(slices.Sorted(slices.Values(files)))
		require.Len(t, files, 12)
		for _, file := range files {
			whole := exampletest.Get(t, file)
			require.Equal(t, http.StatusOK, whole.Status, file)

			head, err := http.Head(file)
			require.NoError(t, err)
			require.NoError(t, head.Body.Close())
			assert.EqualValues(t, len(whole.Body), head.ContentLength)
			assert.Equal(t, "bytes", head.Header.Get("Accept-Ranges"))

			part := exampletest.Get(t, file, "Range", "bytes=10-19")
			assert.Equal(t, http.StatusPartialContent, part.Status)
			assert.Equal(t, whole.Body[10:20], part.Body)

			switch mediaType := head.Header.Get("Content-Type"); mediaType {
			case "audio/mpeg":
				assert.Contains(t, doc, `url="`+file+`" length="`+strconv.Itoa(len(whole.Body))+`"`)
			case "image/png":
				config, err := png.DecodeConfig(strings.NewReader(whole.Body))
				require.NoError(t, err)
				assert.Equal(t, image.Config{ColorModel: color.RGBAModel, Width: 1400, Height: 1400}, config)
			default:
				assert.Contains(t, []string{"text/vtt; charset=utf-8", "application/json+chapters"}, mediaType)
			}
		}
		assert.Equal(t, http.StatusNotFound, exampletest.Get(t, url+"/media/9.mp3").Status)
	})

	t.Run("pages", func(t *testing.T) {
		home := exampletest.Get(t, url+"/").Body
		assert.Contains(t, home, `type="application/rss+xml"`)
		assert.Contains(t, home, "Up &amp; down")
		assert.Equal(t, 3, strings.Count(home, "<audio"))

		preview := exampletest.Get(t, url+"/podcast.xml", "Sec-Fetch-Dest", "document")
		assert.Contains(t, preview.Header.Get("Content-Type"), "text/html")
		assert.Contains(t, preview.Body, "/media/cover.png")
	})
}
