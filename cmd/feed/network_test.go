package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/feedread"
)

func TestPublicAddressCannotLeadInside(t *testing.T) {
	outside := serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, rss("")) })
	inside := serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, rss("")) })

	// No server here is public, so the first step is taken for the client.
	twoSteps := func(ctx context.Context, c *feedread.Client) error {
		_, err := (&feedread.Client{AllowPrivate: true}).Fetch(ctx, outside, feedread.Validators{})
		require.NoError(t, err)
		_, err = c.Fetch(ctx, inside, feedread.Validators{})
		return err
	}
	err := new(network).reach(t.Context(), twoSteps)
	require.ErrorIs(t, err, feedread.ErrPrivate)
	assert.Contains(t, explain(err), "--allow-private")
	assert.NoError(t, (&network{AllowPrivate: true}).reach(t.Context(), twoSteps))
}

func TestTimeout(t *testing.T) {
	site := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	r := shell{}.run(t, "show", "--timeout", "20ms", site)
	assert.Equal(t, 1, r.status)
	assert.Contains(t, r.err, "within 20ms")
}

func TestDiscover(t *testing.T) {
	const page = `<!doctype html><link rel="alternate" type="application/rss+xml" href="/feed" title="Posts">
		<link rel="alternate" type="application/feed+json" href="feed.json?tag=go">`
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/feed" {
			fmt.Fprint(w, rss(""))
		} else {
			fmt.Fprint(w, page)
		}
	})
	want := site + "/feed\tapplication/rss+xml\tPosts\n" + site + "/feed.json?tag=go\tapplication/feed+json\t\n"
	assert.Equal(t, want, shell{}.ok(t, "discover", site).out)
	assert.Equal(t, want, shell{stdin: page}.ok(t, "discover", "-", "--base", site).out)
	assert.Equal(t, site+"/feed\tapplication/rss+xml\tNotes\n", shell{}.ok(t, "discover", site+"/feed").out)
	assert.Equal(t, "https://example.com/feed.xml\tapplication/rss+xml\tNotes\n", shell{stdin: rss("")}.ok(t, "discover", "-").out)

	list, err := feedread.ParseOPML(strings.NewReader(shell{}.ok(t, "discover", "--opml", site).out))
	require.NoError(t, err)
	require.Len(t, list.OPML.Outlines, 2)
	assert.Equal(t, site+"/feed", list.OPML.Outlines[0].XMLURL)

	assert.Contains(t, shell{}.ok(t, "show", site).out, "Notes", "a page leads to its feed")
}
