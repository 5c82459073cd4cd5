package feed_test

import (
	"encoding/json"
	"fmt"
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
	c := notes(feed.Item{Title: "Q&amp;A", Link: "ftp://example.com/1", Summary: feed.Plain("<p>Hi</p>"), Published: day(2), Updated: day(1)})
	c.Hubs = []string{"https://hub.example/"}
	problems := c.Check(feed.RSS2)
	assert.Equal(t, []string{"Items[0].Title", "Items[0].Summary"}, paths(problems, "markup-in-text"))
	assert.Equal(t, []string{"Items[0].Link"}, paths(problems, "not-web"))
	assert.Equal(t, []string{"Items[0].Updated"}, paths(problems, "date-order"))
	assert.Equal(t, feed.Warning, problems[0].Severity)
	assert.Equal(t, "no-self", problems[0].Code)
}

func TestOddIDs(t *testing.T) {
	c := notes(feed.Item{ID: "tag:go"}, feed.Item{ID: "urn:uuid:zzz"}, feed.Item{ID: feed.TagURI("ann@example.com", day(1), "1")}, feed.Item{})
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
