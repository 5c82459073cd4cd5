package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNoErrorShowsAToken(t *testing.T) {
	const token = "f3a9c1d7e5b24680aa17"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasSuffix(r.URL.Path, "/loop"):
			http.Redirect(w, r, r.URL.Path, http.StatusFound)
		case strings.HasSuffix(r.URL.Path, "/abort"):
			panic(http.ErrAbortHandler)
		case strings.HasSuffix(r.URL.Path, "/page"):
			_, _ = w.Write([]byte("<html>"))
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	for _, end := range []string{"/feed.xml", "/loop", "/abort", "/page", "/%zz"} {
		url := server.URL + "/members/" + token + end
		merge := []string{"merge", url, "--to", "atom", "--link", server.URL, "--cache", t.TempDir()}
		for _, args := range [][]string{
			{"show", url}, {"check", url}, {"check", "--json", url}, {"diff", url, url},
			{"convert", url, "--to", "atom"}, {"discover", url}, merge, append(merge, "--public"),
			{"search", "go", url, "--public", "--cache", t.TempDir()},
			{"show", strings.TrimPrefix(url, "http://")}, {"show", "a.xml", url}, {url},
		} {
			r := shell{}.run(t, args...)
			assert.NotZero(t, r.status, args)
			assert.NotContains(t, r.out+r.err, token, args)
		}
	}
}

func TestDiffShowsNoTokenInResolvedLinks(t *testing.T) {
	const token = "f3a9c1d7e5b24680aa17"
	const start = `<feed xmlns="http://www.w3.org/2005/Atom"><link rel="self" href="/feed"/>`
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/feed" {
			http.Redirect(w, r, "/"+token+"/feed", http.StatusFound)
			return
		}
		_, _ = w.Write([]byte(start + `<entry><link href="1"/></entry></feed>`))
	})
	next := shell{stdin: start + `<entry><id>urn:x:2</id></entry></feed>`}
	for _, args := range [][]string{{"diff", site + "/feed", "-"}, {"diff", "--json", site + "/feed", "-"}} {
		r := next.run(t, args...)
		assert.Contains(t, r.out, site+"/…/1", args)
		assert.NotContains(t, r.out+r.err, token, args)
	}
}
