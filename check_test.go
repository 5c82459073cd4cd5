package feed_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
)

func TestCheckGolden(t *testing.T) {
	var b strings.Builder
	list := func(name string, c *feed.Channel, f feed.Format) {
		fmt.Fprintln(&b, "#", name, f)
		for _, p := range c.Check(f) {
			fmt.Fprintf(&b, "%v [%s]\n", p, p.Code)
		}
	}
	list("awkward", awkwardChannel(), feed.Atom)
	for _, f := range allFormats {
		list("full", fullChannel(), f)
	}
	feedtest.Golden(t, "check.txt", b.String())
}

func TestCleanChannelHasNoProblems(t *testing.T) {
	c := notes(feed.Item{
		Title: "Use <div> & Vec<T>", Link: "https://example.com/1", Published: day(1),
		Content: feed.HTML("<p>Hi</p>"), Authors: []feed.Person{{Name: "Ann"}},
	})
	c.Self = "https://example.com/feed"
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) { assert.Empty(t, c.Check(f)) })
}

func TestDoubts(t *testing.T) {
	c := notes(feed.Item{
		Title: "Q&amp;A", Link: "ftp://example.com/1", Summary: feed.Plain("<p>Hi</p>"), Published: day(2), Updated: day(1),
	})
	c.Hubs = []string{"https://hub.example/"}
	problems := c.Check(feed.RSS2)
	assert.Equal(t, []string{"Items[0].Title", "Items[0].Summary"}, paths(problems, "markup-in-text"))
	assert.Equal(t, []string{"Items[0].Link"}, paths(problems, "not-web"))
	assert.Equal(t, []string{"Items[0].Updated"}, paths(problems, "date-order"))
	assert.Equal(t, feed.Warning, problems[0].Severity)
	assert.Equal(t, "no-self", problems[0].Code)
}

func TestOddIDs(t *testing.T) {
	c := notes(feed.Item{ID: "tag:go"}, feed.Item{ID: "urn:uuid:zzz"}, feed.Item{
		ID: feed.TagURI("ann@example.com", day(1), "1"),
	}, feed.Item{})
	assert.Equal(t, []string{"Items[0].ID", "Items[1].ID"}, paths(c.Check(feed.Atom), "odd-id"))
	assert.Empty(t, paths(c.Check(feed.RSS2), "odd-id"))
}

func TestPathsCountWhatWasGiven(t *testing.T) {
	c := notes(feed.Item{Authors: []feed.Person{{}, {Name: "Ann", URL: "https://example.com/ann"}}})
	assert.Equal(t, []string{"Items[0].Authors[1].URL"}, paths(c.Check(feed.RSS2), "not-carried"))
}

func TestMessagesAreSafeToPrint(t *testing.T) {
	for _, p := range notes(feed.Item{Link: "\x1b[2J\n" + strings.Repeat("x", 1000)}).Check(feed.RSS2) {
		assert.NotRegexp(t, `[\x00-\x1f]`, p.String())
		assert.Less(t, len(p.String()), 400)
	}
}

func TestProblemAsJSON(t *testing.T) {
	p := feed.Problem{Severity: feed.Warning, Code: "c", Path: "Title", Message: "m", Line: 3}
	assert.Equal(t, "warning: line 3: Title: m", p.String())
	data, err := json.Marshal(p)
	require.NoError(t, err)
	assert.JSONEq(t, `{"severity":"warning","code":"c","path":"Title","message":"m","line":3}`, string(data))
	var back feed.Problem
	require.NoError(t, json.Unmarshal(data, &back))
	assert.Equal(t, p, back)
}

func TestDoubtsOfOneFormat(t *testing.T) {
	c := notes(feed.Item{Title: "A", Source: feed.Source{Link: "https://other.example/"}})
	c.Logo = "/logo.svg?v=2"
	c.Extensions = []feed.Extension{
		feed.Member{Name: "_fine", Value: json.RawMessage(`{"a": "b.c\":", "d": ["e.f", 1.5]}`)},
		feed.Member{Name: "_dotted", Value: json.RawMessage(`[{"a.b" : 1}]`)},
	}
	assert.Equal(t, []string{"Logo"}, paths(c.Check(feed.RSS2), "odd-image"))
	assert.Contains(t, paths(c.Check(feed.RSS2), "missing"), "Items[0].Source.Self")
	assert.Empty(t, paths(c.Check(feed.Atom), "odd-image"))
	assert.Equal(t, []string{"Extensions[1]"}, paths(c.Check(feed.JSON), "dotted-name"))
}

// warnings returns the code and path of each problem that is more than info.
func warnings(problems []feed.Problem) (found []string) {
	for _, p := range problems {
		if p.Severity > feed.Info {
			found = append(found, p.Code+" "+p.Path)
		}
	}
	return found
}

func TestWhatTheDocsAdviseIsNoWarning(t *testing.T) {
	c := notes(
		feed.Item{ID: "42", Link: "/posts/café", Published: day(1), Content: feed.HTML(`<img src="a.png">`)},
		feed.Item{ID: "43", Title: "Sound", Published: day(2), Enclosures: []feed.Enclosure{{URL: "a.mp3#t=60"}}},
		feed.Item{Link: "index.php/c", Published: day(3), Authors: []feed.Person{{Email: "ann@example.com"}}},
		feed.Item{Link: "v1.2/notes?sign=leo", Title: "Ça va À LA PLAGE", Published: day(4)},
	)
	c.Description, c.Language = feed.Text{}, "en_GB"
	eachFormat(t, allFormats, func(t *testing.T, f feed.Format) { assert.Empty(t, warnings(c.Check(f))) })
}

func TestLikelyMistakes(t *testing.T) {
	file := func(url string) []feed.Enclosure { return []feed.Enclosure{{URL: url, Type: "audio/mpeg"}} }
	for _, test := range []struct {
		item feed.Item
		want string
	}{
		{feed.Item{Enclosures: file("/a.mp3?Expires=1&Signature=x")}, "unstable-id Items[0].ID"},
		{feed.Item{Enclosures: file("/audio/mix_#12.mp3")}, "enclosure-fragment Items[0].Enclosures[0].URL"},
		{feed.Item{Link: "/1", Enclosures: file("ftp://example.com/a.mp3")}, "not-web Items[0].Enclosures[0].URL"},
		{feed.Item{Link: "/1", Enclosures: file("mailto:a@example.com")}, "not-web Items[0].Enclosures[0].URL"},
		{feed.Item{Link: "/1", Authors: []feed.Person{{Email: "a@b"}}}, "bad-email Items[0].Authors[0].Email"},
		{feed.Item{Link: "/1", Authors: []feed.Person{{Email: "A <a.b@c>"}}}, "bad-email Items[0].Authors[0].Email"},
		{feed.Item{Link: "http://1.localhost/1"}, "local-url Items[0].Link"},
		{feed.Item{Link: "http://localhost:8080/1"}, "local-url Items[0].Link"},
		{feed.Item{Link: "/1", Image: "http://[::1]/a.png"}, "local-url Items[0].Image"},
		{feed.Item{Link: "/1", Content: feed.HTML(`<img src="http://127.0.0.1/a">`)}, "local-url Items[0].Content"},
		{feed.Item{Link: "example.com/posts/a"}, "missing-scheme Items[0].Link"},
		{feed.Item{Link: "/1", Image: "cdn.example.de/a.png"}, "missing-scheme Items[0].Image"},
		{feed.Item{Link: "/1", Content: feed.HTML(`<a href="www.example.com/a">`)}, "missing-scheme Items[0].Content"},
		{feed.Item{Link: "/1", Image: "//localhost:3000/a.png"}, "local-url Items[0].Image"},
		{feed.Item{Link: "/1", Summary: feed.HTML(`<img srcset="/a 1x, //localhost/b 2x">`)}, "local-url Items[0].Summary"},
		{feed.Item{Link: "/1", Content: feed.HTML(`<a href="&#1;javascript:x">`)}, "active-content Items[0].Content"},
		{feed.Item{Link: "posts/a"}, "missing-slash Items[0].Link"},
		{feed.Item{Link: "/1", Title: "GrÃ¼ÃŸe"}, "double-encoded Items[0].Title"},
		{feed.Item{Link: "/1", Content: feed.HTML(`<SCRIPT>x</SCRIPT>`)}, "active-content Items[0].Content"},
		{feed.Item{Link: "/1", Summary: feed.HTML(`<img onerror=x>`)}, "active-content Items[0].Summary"},
		{feed.Item{Link: "/1", Content: feed.HTML(`<a href=" java&#9;script:x">`)}, "active-content Items[0].Content"},
		{feed.Item{Link: "/1", Content: feed.Plain(strings.Repeat("x", 5<<20))}, "too-large Items"},
	} {
		test.item.Published = day(1)
		c := feed.New("Notes", "https://example.com/blog", "About").Add(test.item)
		eachFormat(t, allFormats, func(t *testing.T, f feed.Format) {
			assert.Equal(t, []string{test.want}, warnings(c.Check(f)))
		})
	}

	local := feed.New("Notes", "http://localhost/", "About").Add(feed.Item{Link: "http://localhost/1"})
	assert.Empty(t, warnings(local.Check(feed.RSS2)), "a feed under development links to itself")
	local.Self = "https://example.com/feed"
	assert.Equal(t, []string{"local-url Link", "local-url Items[0].Link"}, warnings(local.Check(feed.RSS2)))
}

func TestUnpinnedIDIsSaidOnce(t *testing.T) {
	c := notes(feed.Item{ID: "42"}, feed.Item{ID: "43"})
	problems := c.Check(feed.Atom)
	assert.Equal(t, []string{"ID"}, paths(problems, "unpinned-id"))
	assert.Contains(t, fmt.Sprint(problems), `set Channel.ID to "https://example.com/blog/"`)
	assert.Empty(t, paths(c.Check(feed.RSS2), "unpinned-id"))

	ids := read(t, c, feed.Atom).ids()
	c.ID, c.Link = c.Link, "https://moved.example/"
	assert.Equal(t, ids, read(t, c, feed.Atom).ids())
	assert.Empty(t, paths(c.Check(feed.Atom), "unpinned-id"))
}

func TestSelfAndHubsInLinks(t *testing.T) {
	c := notes()
	c.Links = []feed.Link{{Rel: "hub", URL: "https://hub.example/"}}
	assert.Equal(t, []string{"no-self Self"}, warnings(c.Check(feed.JSON)))
	c.Links = append(c.Links, feed.Link{Rel: "self", URL: "/feed"})
	assert.Empty(t, paths(c.Check(feed.JSON), "no-self"))
	assert.Empty(t, paths(c.Check(feed.JSON), "not-carried"))
	assert.Equal(t, "https://hub.example/", read(t, c, feed.JSON).value("hubs/url"))
}

func TestCheckAsTheDocsShow(t *testing.T) {
	ch := notes(feed.Item{ID: "1", Title: "Hello", Link: "/hello", Published: day(1)})
	for _, p := range ch.Check(feed.RSS2) {
		if p.Severity > feed.Info {
			t.Error(p)
		}
	}
	feedtest.SourceHas(t, "check_test.go", feedtest.CodeBlock(t, "docs/formats.md", "call `Check`", "go"))
}

func TestCheckListsABoundedNumber(t *testing.T) {
	c := notes(feed.Item{Link: "/1", Enclosures: slices.Repeat([]feed.Enclosure{{URL: "a:b"}}, 50_010)})
	found := paths(c.Check(feed.RSS2), "not-web")
	assert.Len(t, found, 5001)
	assert.Empty(t, found[0], "one problem, with no path, says that there are more")
}
