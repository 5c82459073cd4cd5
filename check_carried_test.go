package feed_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/ext"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/podcast"
)

// fields adds to out the value of each field under v, by its path.
func fields(out map[string]string, path string, v reflect.Value) {
	switch x := v.Interface().(type) {
	case []feed.Extension:
	case time.Time:
		out[path] = ""
		if !x.IsZero() {
			out[path] = feed.FormatISO8601(x)
		}
	case feed.Text:
		out[path] = x.HTML()
	default:
		switch v.Kind() {
		case reflect.Struct:
			for field, value := range v.Fields() {
				if field.IsExported() {
					fields(out, strings.TrimPrefix(path+"."+field.Name, "."), value)
				}
			}
		case reflect.Slice:
			for i := range v.Len() {
				fields(out, fmt.Sprintf("%s[%d]", path, i), v.Index(i))
			}
			if v.Len() == 0 {
				out[path] = ""
			}
		default:
			out[path] = ""
			if !v.IsZero() {
				out[path] = fmt.Sprint(x)
			}
		}
	}
}

func fieldsOf(c *feed.Channel) map[string]string {
	out := map[string]string{}
	fields(out, "", reflect.ValueOf(*c))
	return out
}

// everyField returns a channel in which each field is set, and each list has two elements or more.
func everyField() *feed.Channel {
	people := []feed.Person{
		{Name: "Ann", Email: "ann@example.com", URL: "https://example.com/ann"},
		{Name: "Bob", Email: "bob@example.com", URL: "https://example.com/bob"},
	}
	categories := []feed.Category{
		{Term: "bread", Scheme: "https://example.com/tags/", Label: "Bread"},
		{Term: "rye", Scheme: "our grains", Label: "Rye"},
	}
	link := func(rel string) feed.Link {
		return feed.Link{Rel: rel, URL: "https://example.org/" + rel, Type: "text/plain", Title: "To " + rel}
	}
	c := fullChannel()
	c.Authors, c.Webmaster, c.Categories = people, people[1], categories
	c.IDPrefix, c.Stylesheet = "tag:example.com,2024:", "/feed.css"
	c.Hubs = append(c.Hubs, "https://push.example/")
	c.Links = []feed.Link{link("next"), link("license")}
	c.Items = c.Items[:1]
	it := &c.Items[0]
	it.Language, it.Summary, it.Authors, it.Categories = "sv", feed.HTML("<b>Flour</b>"), people, categories
	it.Links = []feed.Link{link("related"), link("via")}
	it.Source.Updated = it.Published
	return c
}

func TestEveryFieldReadsBackOrIsReported(t *testing.T) {
	for path, value := range fieldsOf(everyField()) {
		require.NotEmpty(t, value, "everyField must set %s", path)
	}
	for name, edit := range map[string]func(*feed.Channel){
		"everything": func(*feed.Channel) {},
		"one author": func(c *feed.Channel) { c.Authors, c.Items[0].Authors = c.Authors[:1], c.Authors[:1] },
		"plain IDs":  func(c *feed.Channel) { c.ID, c.Items[0].ID, c.Items[0].Source.ID = "7", "42", "9" },
		"no content": func(c *feed.Channel) { c.Items[0].Content = feed.Text{} },
	} {
		c := everyField()
		c.IDPrefix = "" // it reads back as a part of each ID
		edit(c)
		eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
			back, err := feedread.Parse(strings.NewReader(encode(t, c, f)))
			require.NoError(t, err)
			got, reported := fieldsOf(back.Channel), paths(c.Check(f), "not-carried")
			if c.Items[0].Content.IsZero() && got["Items[0].Content"] != "" { // the summary's markup has moved there
				got["Items[0].Summary"] = got["Items[0].Content"]
			}
			for path, want := range fieldsOf(c) {
				isReported := slices.ContainsFunc(reported, func(p string) bool {
					return path == p || strings.HasPrefix(path, p+".") || strings.HasPrefix(path, p+"[")
				})
				if want != "" {
					assert.NotEqual(t, got[path] == want, isReported,
						"%s: %s is %q and reads back as %q", name, path, want, got[path])
				}
			}
		})
	}
}

func TestOnlyItsOwnExtensionCarriesADuration(t *testing.T) {
	file := feed.Enclosure{URL: "https://example.com/a.mp3", Duration: time.Minute}
	media := func(url string) feed.Extension {
		return ext.Media{Contents: []ext.MediaContent{{URL: url, Duration: time.Minute}}}
	}
	isLost := func(x feed.Extension) bool {
		c := notes(feed.Item{Enclosures: []feed.Enclosure{file}, Extensions: []feed.Extension{x}})
		return slices.Contains(paths(c.Check(feed.RSS2), "not-carried"), "Items[0].Enclosures[0].Duration")
	}
	assert.False(t, isLost(podcast.Episode{}))
	assert.False(t, isLost(media(file.URL)))
	assert.True(t, isLost(media("/other.mp3")))
	assert.True(t, isLost(feed.Element{Space: nsRecipe, Name: "duration", Text: "1h"}))
}
