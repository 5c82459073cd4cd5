package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedcheck"
)

var allFormats = []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03, feed.Atom, feed.JSON}

// check returns "severity code line path" for each problem.
func (s shell) check(t *testing.T, source string) (v feedcheck.Report, problems []string) {
	t.Helper()
	r := s.run(t, "check", "--json", source)
	require.NoError(t, json.Unmarshal([]byte(r.out), &v), r.err)
	assert.Equal(t, min(v.Errors, 1), r.status)
	for _, p := range v.Problems {
		problems = append(problems, strings.TrimSpace(fmt.Sprint(p.Severity, " ", p.Code, " ", p.Line, " ", p.Path)))
	}
	return v, problems
}

func TestCheckFolds(t *testing.T) {
	var items []string
	for i := range 1000 {
		const item = `<title>T</title><link>https://example.com/a %d</link><pubDate>day %[1]d</pubDate>`
		items = append(items, fmt.Sprintf(item, i))
	}
	s := shell{stdin: rss("", items...), width: 80}
	out := s.ok(t, "check", "-").out
	assert.Less(t, strings.Count(out, "\n"), 20, out)
	assert.Equal(t, 2, strings.Count(out, "and 999 more like it: line 4, Items[1]"), out)
	assert.Contains(t, out, "0 errors, 2000 warnings")

	_, problems := s.check(t, "-")
	assert.Contains(t, problems, "warning escaped-url 1002 Items[999].Link")
}

func TestCheckStrictAndIgnore(t *testing.T) {
	empty := shell{stdin: rss("")}
	assert.Contains(t, empty.ok(t, "check", "-").out, "[no-items]")
	assert.Equal(t, 1, empty.run(t, "check", "--strict", "-").status)
	assert.Contains(t, empty.ok(t, "check", "--strict", "--ignore", "no-items", "-").out, "no problems")

	broken := shell{stdin: rss("<copyright>A & B</copyright>")}
	assert.Equal(t, 1, broken.run(t, "check", "--ignore", "no-items", "-").status)
	broken.ok(t, "check", "--strict", "--ignore", "no-items", "--ignore", "bare-ampersand", "-")
	broken.ok(t, "check", "--strict", "--ignore", "no-items,bare-ampersand", "-")
	assert.Equal(t, 1, shell{stdin: "no feed"}.run(t, "check", "--ignore", "unreadable", "-").status)
}

func TestCheckSeveralSources(t *testing.T) {
	document := rss("", post("a", -1))
	good, bad := writeFile(t, "good.xml", document), writeFile(t, "bad.xml", rss("<copyright>A & B</copyright>"))
	site := serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, document) })
	assert.Equal(t, 2, strings.Count(shell{}.ok(t, "check", good, site).out, "(rss2.0, 1 item)"))
	assert.Equal(t, 1, shell{}.run(t, "check", bad, good).status)

	r := shell{}.run(t, "check", "--json", "missing.xml", good, site)
	assert.Equal(t, 1, r.status)
	assert.Contains(t, r.err, "missing.xml: no such file")
	var reports []feedcheck.Report
	for line := range strings.Lines(r.out) {
		var report feedcheck.Report
		require.NoError(t, json.Unmarshal([]byte(line), &report))
		reports = append(reports, report)
	}
	require.Len(t, reports, 3)
	assert.Equal(t, r.out[:strings.Index(r.out, "\n")+1], shell{}.run(t, "check", "--json", "missing.xml").out)
	for i, source := range []string{"missing.xml", good, site} {
		assert.Equal(t, source, reports[i].Source)
		assert.Equal(t, i == 0, reports[i].Errors > 0, source)
	}
}

func TestCheckMedia(t *testing.T) {
	var requests atomic.Int64
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.NotFound(w, r)
	})
	enclosure := `<enclosure url="` + site + `/1.mp3" type="audio/mpeg" length="9"/>`
	s := shell{stdin: rss("", post("a", -1)+enclosure), width: 80}
	s.ok(t, "check", "-")
	r := s.run(t, "check", "--media", "-")
	assert.Contains(t, r.out, "[media-private]")
	assert.Contains(t, r.err, "--allow-private")
	assert.Zero(t, requests.Load())

	r = s.run(t, "check", "--media", "--allow-private", "-")
	assert.Equal(t, 1, r.status)
	assert.Contains(t, r.out, "[media-unreachable]")
	assert.Contains(t, r.err, "] 1/1 files")
}

func TestSimilarProblemsWithNoPlace(t *testing.T) {
	var out strings.Builder
	c := newConsole(&out)
	p := feed.Problem{Code: "guid-as-link", Message: "on a later page"}
	c.problems([]feed.Problem{p, p, p, p, p})
	require.NoError(t, c.Flush())
	assert.Contains(t, out.String(), "and 4 more like it\n")
}
