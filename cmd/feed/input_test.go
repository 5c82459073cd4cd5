package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/feedread"
)

// These addresses are only parsed: a number needs no look-up.
func TestOnlyAPrivateAddressMayLeadToOne(t *testing.T) {
	for address, want := range map[string]bool{
		"http://localhost:8080/feed.xml": true,
		"http://ann:secret@127.0.0.1/":   true,
		"HTTP://[::1]:8080/":             true,
		"http://0.0.0.0:8080/":           true,
		"https://192.168.1.2/":           true,
		"https://100.64.0.1/":            true,
		"feed://10.0.0.1/":               true,
		"feed:https://10.0.0.1/":         true,
		"https://203.0.113.1/":           false,
		"https://[2001:db8::1]/":         false,
		"https://127.0.0.1@203.0.113.1/": false,
		"http://":                        false,
	} {
		assert.Equal(t, want, new(fetchFlags).client(t.Context(), address).AllowPrivate, address)
		assert.True(t, (&fetchFlags{AllowPrivate: true}).client(t.Context(), address).AllowPrivate, address)
	}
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
	assert.Equal(t, "https://example.com/feed.xml\tapplication/rss+xml\tNotes\n",
		shell{stdin: rss("")}.ok(t, "discover", "-").out)

	list, err := feedread.ParseOPML(strings.NewReader(shell{}.ok(t, "discover", "--opml", site).out))
	require.NoError(t, err)
	require.Len(t, list.OPML.Outlines, 2)
	assert.Equal(t, site+"/feed", list.OPML.Outlines[0].XMLURL)

	assert.Contains(t, shell{}.ok(t, "show", site).out, "Notes", "a page leads to its feed")
}

func TestCharset(t *testing.T) {
	for _, c := range []struct{ declared, title, actual, code string }{
		{"iso-8859-1", "Grüße", "utf-8", "[wrong-charset]"},
		{"utf-8", "Gr\xfc\xdfe", "latin1", "[bad-encoding]"},
	} {
		document := `<?xml version="1.0" encoding="` + c.declared + `"?>` +
			rss("", post("a", -1), "<title>"+c.title+"</title>")
		site := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/xml")
			fmt.Fprint(w, document)
		})
		s := shell{stdin: document}
		for _, source := range []string{"-", site} {
			for _, command := range []string{"show", "show --json", "convert --to json", "check"} {
				args := append(strings.Fields(command), source)
				r := s.run(t, args...)
				assert.Contains(t, r.err, "--charset", args)
				if command == "check" {
					assert.Contains(t, r.out, c.code, args)
					assert.NotContains(t, s.ok(t, append(args, "--charset", c.actual)...).out, c.code, args)
					continue
				}
				assert.Contains(t, r.err, c.code, args)
				r = s.ok(t, append(args, "--charset", c.actual)...)
				assert.Contains(t, r.out, "Grüße", args)
				assert.NotContains(t, r.err, "charset", args)
			}
		}
	}
	assert.Equal(t, exitUsage, shell{}.run(t, "show", "-", "--charset", "klingon").status)
}
