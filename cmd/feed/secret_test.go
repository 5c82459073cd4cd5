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
