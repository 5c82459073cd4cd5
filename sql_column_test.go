package feed_test

import (
	"database/sql/driver"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
)

// scanRow reads a query of one row.
func scanRow(t *testing.T, s feed.Scanner, columns string, values ...driver.Value) (feed.Item, error) {
	db := (&fakeTable{columns: columns, rows: [][]driver.Value{values}}).open(t)
	var ch feed.Channel
	if err := ch.AddAll(s.Query(t.Context(), db, "")); err != nil {
		return feed.Item{}, err
	}
	require.Len(t, ch.Items, 1)
	return ch.Items[0], nil
}

func TestQueryColumns(t *testing.T) {
	day := time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		names []string
		value driver.Value
		want  feed.Item
	}{
		{[]string{"id", "GUID"}, int64(42), feed.Item{ID: "42"}},
		{[]string{"id"}, []byte{0xff, 0}, feed.Item{ID: `\xff00`}},
		{[]string{"title", "Title"}, 1984.0, feed.Item{Title: "1984"}},
		{[]string{"title_html"}, "<em>Q&amp;A</em>: 1 < 2 &#8211; &lt;b&gt;", feed.Item{Title: "Q&A: 1 < 2 – <b>"}},
		{[]string{"language"}, "he   ", feed.Item{Language: "he"}},
		{[]string{"author_url"}, "/ann", feed.Item{Authors: []feed.Person{{URL: "/ann"}}}},
		{[]string{"link", "url"}, []byte("/a"), feed.Item{Link: "/a"}},
		{[]string{"image"}, "a.png", feed.Item{Image: "a.png"}},
		{[]string{"comments"}, "#c", feed.Item{Comments: "#c"}},
		{[]string{"summary", "description"}, "<b>", feed.Item{Summary: feed.Plain("<b>")}},
		{[]string{"summary_html", "SummaryHTML"}, "<b>", feed.Item{Summary: feed.HTML("<b>")}},
		{[]string{"content_text"}, "<b>", feed.Item{Content: feed.Plain("<b>")}},
		{[]string{"content_html"}, "<b>", feed.Item{Content: feed.HTML("<b>")}},
		{[]string{"published", "published_at", "pubDate", "pub_date", "createdAt"}, day, feed.Item{Published: day}},
		{[]string{"updated", "updated_at"}, day, feed.Item{Updated: day}},
		{[]string{"updated"}, "infinity", feed.Item{}},
		{[]string{"author"}, "Ann", feed.Item{Authors: []feed.Person{{Name: "Ann"}}}},
		{[]string{"author_email"}, "a@example.com", feed.Item{Authors: []feed.Person{{Email: "a@example.com"}}}},
		{[]string{"author", "tags", "enclosure_url", "authors", "enclosures"}, "", feed.Item{}},
		{[]string{"categories", "tags"}, "a, b", feed.Item{Categories: []feed.Category{{Term: "a"}, {Term: "b"}}}},
		{[]string{"tags"}, `["a,b"]`, feed.Item{Categories: []feed.Category{{Term: "a,b"}}}},
		{[]string{"tags"}, `{"a,b"}`, feed.Item{Categories: []feed.Category{{Term: "a,b"}}}},
		{[]string{"enclosure_url"}, "a.mp3", feed.Item{Enclosures: []feed.Enclosure{{URL: "a.mp3"}}}},
	} {
		for _, name := range c.names {
			got, err := scanRow(t, feed.Scanner{}, name, c.value)
			require.NoError(t, err)
			assert.Equal(t, c.want, got, name)

			got, err = scanRow(t, feed.Scanner{}, name, nil)
			require.NoError(t, err)
			assert.Zero(t, got, "NULL in %s", name)
		}
	}
}

func TestQueryDates(t *testing.T) {
	for want, values := range map[string][]driver.Value{
		"2024-03-01T10:00:00Z": {
			time.Date(2024, 3, 1, 11, 0, 0, 0, time.FixedZone("", 3600)),
			"2024-03-01 10:00:00", []byte("Fri, 01 Mar 2024 05:00 EST"), "20240301100000", int64(20240301100000),
			int64(1709287200), int64(1709287200000), uint64(1709287200), 1709287200.0, []byte("1709287200"),
		},
		"2024-03-01T10:00:00.123Z": {int64(1709287200123), 1709287200.123, "1709287200.123000"},
		"2024-03-01T00:00:00Z":     {"2024-03-01", "20240301"},
		"1973-03-03T09:46:40Z":     {int64(100_000_000), int64(100_000_000_000)},
		"9999-12-31T23:59:59Z":     {"infinity"},
		"0001-01-01T00:00:00Z":     {"", " ", []byte("0000-00-00"), "0000-00-00 00:00:00.0", time.Time{}, "-infinity"},
	} {
		for _, v := range values {
			got, err := scanRow(t, feed.Scanner{}, "published", v)
			require.NoError(t, err)
			assert.Equal(t, want, got.Published.Format(time.RFC3339Nano), v)
		}
	}
	for cause, values := range map[string][]driver.Value{
		"flag": {
			true, false, int64(0), int64(1), int64(-5), int64(99_999_999), int64(20240301), 1.0, []byte("1"), "2024",
		},
		"too large": {int64(1709287200000000)},
		"swapped":   {"03/04/2024"},
		"zone":      {"2024-03-01 10:00 IST"},
	} {
		for _, v := range values {
			_, err := scanRow(t, feed.Scanner{}, "published", v)
			assert.ErrorContains(t, err, cause, v)
		}
	}
}

func TestQueryRefusesColumns(t *testing.T) {
	for columns, want := range map[string]string{
		"id body":                   `unknown column "body"; leave it out, or rename it with AS to one of: id, guid,`,
		"Content":                   "AS content_text or AS content_html",
		"id guid":                   `columns "id" and "guid" are both for ID`,
		"title title":               "both for Title",
		"created_at published":      "both for Published",
		"summary summary_html":      "both for Summary",
		"content_html content_text": "both for Content",
		"title title_html":          "both for Title",
		"authors author_url":        `"authors" and "author_url" are both for Authors`,
		"enclosure_url enclosures":  "both for Enclosures",
		"slug id content status":    `unknown columns "slug", "content", "status"; "content" could be`,
		"enclosure_size":            `"enclosure_size" needs an enclosure_url`,
	} {
		// With no rows, so that a mistake shows before the first post is written.
		err := new(feed.Channel).AddQuery(t.Context(), (&fakeTable{columns: columns}).open(t), "")
		assert.ErrorContains(t, err, want)
	}
}

func TestQueryLists(t *testing.T) {
	got, err := scanRow(t, feed.Scanner{}, "authors enclosures categories",
		`["Ann Lee", {"NAME": "Bob, Jr.", "Email": "b@example.com", "url": "/bob"}, {"name": null, "url": null}]`,
		`[{"URL": "a.mp3", "type": "audio/mpeg", "title": "A", "size": 5e9, "duration": 90.5}, "b.ogg",
			{"url": "c.mp3", "size": "7", "duration": "1:02"}, {"url": null, "type": "audio/mpeg"}]`,
		`[{"term": 2024, "scheme": "/year", "label": "Now"}, "a, b", {"term": null, "scheme": "/year"}]`)
	require.NoError(t, err)
	assert.Equal(t, feed.Item{
		Authors: []feed.Person{{Name: "Ann Lee"}, {Name: "Bob, Jr.", Email: "b@example.com", URL: "/bob"}},
		Enclosures: []feed.Enclosure{
			{URL: "a.mp3", Type: "audio/mpeg", Title: "A", Size: 5e9, Duration: 90500 * time.Millisecond},
			{URL: "b.ogg"},
			{URL: "c.mp3", Size: 7, Duration: 62 * time.Second},
		},
		Categories: []feed.Category{{Term: "2024", Scheme: "/year", Label: "Now"}, {Term: "a, b"}},
	}, got)

	got, err = scanRow(t, feed.Scanner{}, "authors enclosures tags", `[{"name":null}]`, `[{"url":null}]`, `[null]`)
	require.NoError(t, err)
	assert.Zero(t, got, "an outer join that matches nothing")

	for _, c := range []struct{ column, value, want string }{
		{"authors", `[{"Slug": "ann"}]`, `column "authors": key "Slug": the keys of an author are name,`},
		{"tags", `[{"name": "go"}]`, "term, scheme and label"},
		{"enclosures", `[{"length": 5}]`, "size and duration"},
		{"enclosures", `[{"url": "a", "size": -1}]`, `key "size": "-1" is not a whole number`},
		{"authors", `[{"name": "Ann"}, {"na`, "not a JSON array"},
		{"authors", `["{\"name\":\"Ann\"}"]`, "JSON object inside a string"},
		{"author", `{"Ann Lee","Bob, Jr."}`, "AS authors"},
		{"author", `{Ann,Bob}`, "AS authors"},
		{"author_email", `["a@example.com"]`, "AS authors"},
		{"author_url", `[]`, "AS authors"},
		{"enclosure_url", `[{"url": "a.mp3"}]`, "AS enclosures"},
	} {
		_, err := scanRow(t, feed.Scanner{}, c.column, c.value)
		assert.ErrorContains(t, err, c.want, c.value)
	}
	got, err = scanRow(t, feed.Scanner{}, "tags", `["{\"a\":1}"]`)
	require.NoError(t, err)
	assert.Equal(t, feed.Tags(`{"a":1}`), got.Categories, "not a category's key, so it is a tag about JSON")
	for _, name := range []string{"[deleted]", "[404]", "{anonymous}", "Lee, Ann", "["} {
		got, err := scanRow(t, feed.Scanner{}, "author", name)
		require.NoError(t, err)
		assert.Equal(t, []feed.Person{{Name: name}}, got.Authors)
	}
}

func TestScannerLocation(t *testing.T) {
	s := feed.Scanner{Location: time.FixedZone("Tokyo", 9*3600)}
	wall := time.Date(2024, 3, 1, 19, 0, 0, 0, time.UTC)
	for want, values := range map[string][]driver.Value{
		"2024-03-01T10:00:00Z": {
			wall, "2024-03-01 19:00:00", "2024-03-01T19:00", "1 March 2024, 7 pm", int64(20240301190000),
			// These have a zone.
			"2024-03-01T10:00Z", "2024-03-01 10:00:00+00", "2024-03-01 10:00:00 UTC", "1 Mar 2024 10:00 GMT",
			"2024-03-01 11:00 (CET)", int64(1709287200), time.Unix(1709287200, 0).In(time.FixedZone("", 3600)),
		},
		"2024-02-29T15:00:00Z": {"2024-03-01", "20240301"},
		"0001-01-01T00:00:00Z": {"", "0000-00-00", time.Time{}, "0001-01-01 00:00:00"},
	} {
		for _, v := range values {
			got, err := scanRow(t, s, "published updated", v, v)
			require.NoError(t, err)
			assert.Equal(t, want, got.Published.Format(time.RFC3339), v)
			assert.Equal(t, got.Published, got.Updated)
		}
	}

	s.Columns = map[string]func(*feed.Item, string) error{"starts": func(it *feed.Item, s string) error {
		it.Title = s
		return nil
	}}
	got, err := scanRow(t, s, "id starts", wall, wall)
	require.NoError(t, err)
	assert.Equal(t, feed.Item{ID: "2024-03-01T19:00:00Z", Title: "2024-03-01T10:00:00Z"}, got)
}
