package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/feedtest"
)

func parse(t *testing.T, document string) *feed.Channel {
	t.Helper()
	res, err := feedread.Parse(strings.NewReader(document))
	require.NoError(t, err)
	return res.Channel
}

func TestConvertRemovesSelfAndHubs(t *testing.T) {
	for _, in := range []string{
		rss(`<atom:link rel="hub" href="https://push.example/"/>` +
			`<atom:link rel="first" href="https://example.com/feed.xml"/>` +
			`<x:link xmlns:x="urn:x" rel="HUB" href="https://push.example/"/>` +
			`<cloud domain="push.example" port="80" path="/" registerProcedure="" protocol="http-post"/>` +
			`<itunes:new-feed-url>https://example.com/feed.xml</itunes:new-feed-url>`),
		`<feed xmlns="http://www.w3.org/2005/Atom"><title>T</title>
			<link rel="self" href="https://example.com/feed.xml"/></feed>`,
		`{"version": "https://jsonfeed.org/version/1.1", "title": "T", "feed_url": "https://example.com/feed.xml",
			"hubs": [{"type": "WebSub", "url": "https://push.example/"}], "_hubs": ["https://push.example/"], "items": []}`,
	} {
		for _, f := range allFormats {
			out := shell{stdin: in}.ok(t, "convert", "-", "--to", f.String()).out
			assert.NotContains(t, out, "feed.xml")
			assert.NotContains(t, out, "push.example")
			assert.Equal(t, "https://example.com/", parse(t, out).Link)

			out = shell{stdin: in}.ok(t, "convert", "-", "--to", f.String(), "--self", "https://example.org/new").out
			assert.Equal(t, "https://example.org/new", parse(t, out).Self)
		}
	}
}

func TestConvertKeepsIDs(t *testing.T) {
	in := rss("", `<title>A</title><guid isPermaLink="false">42</guid>`,
		`<title>B</title><guid isPermaLink="false">tag:example.com,2006:b</guid>`,
		"<title>C</title><link>https://example.com/café</link>")
	for _, f := range allFormats {
		want := []string{feed.Scope{Format: f, Channel: parse(t, in)}.ID("42"),
			"tag:example.com,2006:b", "https://example.com/café"}
		r := shell{stdin: in}.ok(t, "convert", "-", "--to", f.String(), "--self", "https://example.org/new")
		for i, it := range parse(t, r.out).Items {
			assert.Equal(t, want[i], it.ID, f)
		}
		assert.Equal(t, want[0] != "42", strings.Contains(r.err, "a UUID of it is used"), f)
		assert.Equal(t, want[0] != "42", strings.Contains(r.err, "warning: line 3, Items[0].ID"), r.err)
	}
}

func TestConvertReportsAndSucceeds(t *testing.T) {
	in := rss("<copyright>A & B</copyright><docs>https://example.com/</docs>",
		post("a", -1)+"<itunes:season>1</itunes:season>", post("a", -1))
	r := shell{stdin: in}.ok(t, "convert", "-", "--to", "json")
	for _, code := range []string{"[bare-ampersand]", "cannot carry a copyright notice",
		"cannot carry docs, itunes:season", "[duplicate-id]"} {
		assert.Contains(t, r.err, code)
	}
	assert.NotContains(t, r.err, "error:")
	assert.Len(t, parse(t, r.out).Items, 2)
}

func TestConvertToFile(t *testing.T) {
	file := writeFile(t, "feed.xml", rss("", post("a", -1)))
	assert.Empty(t, shell{}.ok(t, "convert", file, "--to", "atom", "-o", file).out)
	written, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Contains(t, string(written), "<entry>")

	assert.Equal(t, 1, shell{stdin: "no feed"}.run(t, "convert", "-", "--to", "rss2", "-o", file).status)
	after, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, written, after)

	r := shell{}.run(t, "convert", file, "--to", "rss2", "-o", filepath.Join(file, "none", "x"))
	assert.Equal(t, 1, r.status)
	assert.Equal(t, 1, strings.Count(r.err, "\n"))
}

func TestConvertToRSS(t *testing.T) {
	s := shell{stdin: rss("", post("a", -1))}
	assert.Equal(t, s.ok(t, "convert", "-", "--to", "rss2"), s.ok(t, "convert", "-", "--to", "rss"))
	for _, f := range allFormats {
		want := s.ok(t, "convert", "-", "--to", f.String())
		res, err := feedread.Parse(strings.NewReader(want.out))
		require.NoError(t, err)
		assert.Equal(t, want, s.ok(t, "convert", "-", "--to", res.Version))
		assert.Equal(t, f, formatAliases[res.Version])
	}
	assert.Equal(t, s.ok(t, "convert", "-", "--to", "rss2"), s.ok(t, "convert", "-"))
}

func TestConvertCopiesScheduledItems(t *testing.T) {
	file := writeFile(t, "feed.xml", rss("", post("a", 300_000), post("b", -1)))
	shell{}.ok(t, "convert", file, "--to", "atom", "-o", file)
	written, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Len(t, parse(t, string(written)).Items, 2)
}

func TestConvertRefusesTruncatedInput(t *testing.T) {
	file := writeFile(t, "out.xml", "last good copy")
	refuses := func(s shell, source string) {
		t.Helper()
		require.Equal(t, 1, s.run(t, "convert", source, "--to", "atom", "-o", file).status, s.stdin)
		after, err := os.ReadFile(file)
		require.NoError(t, err)
		require.Equal(t, "last good copy", string(after))
	}
	whole := rss("", post("a", -1), post("b", -2))
	for _, f := range allFormats {
		document := strings.TrimSpace(shell{stdin: whole}.ok(t, "convert", "-", "--to", f.String()).out)
		for n := len(document) - 1; n > 0; n -= 47 {
			refuses(shell{stdin: document[:n]}, "-")
			refuses(shell{stdin: document[:n] + "<br /><b>Fatal error</b>: out of memory"}, "-")
		}
	}

	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	fmt.Fprint(z, whole)
	require.NoError(t, z.Close())
	refuses(shell{stdin: zipped.String()[:zipped.Len()-1]}, "-")

	for _, length := range []string{"", fmt.Sprint(len(whole))} {
		refuses(shell{}, serve(t, func(w http.ResponseWriter, _ *http.Request) {
			if length != "" {
				w.Header().Set("Content-Length", length)
			}
			fmt.Fprint(w, whole[:strings.LastIndex(whole, "<item>")])
			assert.NoError(t, http.NewResponseController(w).Flush())
			panic(http.ErrAbortHandler)
		}))
	}
}

func TestConvertRescuesTruncatedInputToStdout(t *testing.T) {
	whole := rss("", post("a", -1), post("b", -2))
	r := shell{stdin: whole[:strings.LastIndex(whole, "<item>")]}.ok(t, "convert", "-", "--to", "atom")
	assert.Len(t, parse(t, r.out).Items, 1)
	assert.Contains(t, r.err, "[cut-off]")
}

func TestCorpus(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(feedtest.Shared(t, "corpus"), "*", "*"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		if ext := filepath.Ext(file); ext == ".opml" || ext == ".jsonl" {
			continue
		}
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			assertNoControls(t, shell{width: 60}.ok(t, "show", file), "show")
			assertNoControls(t, shell{width: 60}.ok(t, "show", "--long", file), "show --long")
			shell{}.check(t, file)
			data, err := os.ReadFile(file)
			require.NoError(t, err)
			original := parse(t, string(data))
			args := []string{"convert", file, "--to", "rss2"}
			if r := (shell{}).run(t, args...); r.status != 0 {
				require.Contains(t, r.err, "--base")
				args = append(args, "--base", "https://example.com/feed")
			}
			out := shell{}.ok(t, args...).out
			assert.NotContains(t, out, "feed.invalid")
			copied := parse(t, out)
			assert.Empty(t, copied.Self)
			assert.Empty(t, copied.Hubs)
			require.Len(t, copied.Items, len(original.Items))
			for i, it := range original.Items {
				if it.ID != "" {
					assert.Equal(t, it.ID, copied.Items[i].ID)
				}
			}
		})
	}
}
