package uri

import (
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const base = "http://a/b/c/d;p?q"

// The examples of RFC 3986, section 5.4, and some that it lacks.
var resolved = map[string]string{
	"g:h": "g:h", "g": "http://a/b/c/g", "./g": "http://a/b/c/g", "g/": "http://a/b/c/g/", "/g": "http://a/g",
	"//g": "http://g", "?y": "http://a/b/c/d;p?y", "#s": "http://a/b/c/d;p?q#s", ".": "http://a/b/c/", "..": "http://a/b/",
	"../../../g": "http://a/g", "/./g": "http://a/g", "g.": "http://a/b/c/g.", "..g": "http://a/b/c/..g",
	"g/../h": "http://a/b/c/h", "g?y/../x": "http://a/b/c/g?y/../x", "g#s/../x": "http://a/b/c/g#s/../x",

	"?": "http://a/b/c/d;p?", "a//b/..": "http://a/b/c/a//", "12:30": "http://a/b/c/12:30", `a\b`: "http://a/b/c/a%5Cb",
	"//u é:p@h_1.é:8/": "http://u%20%C3%A9:p@h_1.xn--9ca:8/", "file:///x": "file:///x",
	"//my--blog.bücher.example/": "http://my--blog.xn--bcher-kva.example/", "/é#é#": "http://a/%C3%A9#%C3%A9%23",
	"//": "", "//:80": "", "//[1]": "", "http:": "", "x:": "", " ": "",
}

func TestResolve(t *testing.T) {
	for ref, want := range resolved {
		assert.Equal(t, want, Resolve(base, ref), ref)
	}
	assert.Equal(t, "http://a/g", Resolve("http://a", "g"))
	assert.Empty(t, Resolve("", "g"))
}

func TestIsIRI(t *testing.T) {
	for _, s := range []string{"tag:a,2024:é", "post:42", "https://bücher.example/%41#x", "urn:uuid:1"} {
		assert.True(t, IsIRI(s), s)
	}
	for _, s := range []string{
		"", "42", "é:x", "a: b", "a:\u3000", "a:%", "a:\xff", "https://", "a:<b>", " a:b", "a:#b#c",
	} {
		assert.False(t, IsIRI(s), s)
	}
}

func FuzzResolve(f *testing.F) {
	for ref := range resolved {
		f.Add(ref)
	}
	baseURL, err := url.Parse(base)
	require.NoError(f, err)
	valid := regexp.MustCompile(`^https?://[a-z]+(\.[a-z]+)*(/([\w.~!$&'()*+,;=:@/?-]|%[[:xdigit:]]{2})*)?(#\w*)?$`)
	f.Add("https://a.example/b/../%7e?c=d#e")
	f.Fuzz(func(t *testing.T, ref string) {
		got := Resolve(base, ref)
		for _, base := range []string{base, "", "https://a", "https://a/", "https://a//b/./c/#d/e", "https://a?b/c"} {
			want := resolveAny(base, ref)
			require.Equal(t, want, Resolve(base, ref), "the short cut differs")
			require.Equal(t, "x"+want, string(AppendResolved([]byte("x"), base, ref)))
		}
		if valid.MatchString(ref) {
			require.Equal(t, ref, got, "a valid URL is never touched")
		}
		if got == "" {
			require.NotRegexp(t, `^[\w.][\w./?#-]*$`, ref, "a plain path is never beyond repair")
			return
		}
		require.Regexp(t, `^[a-zA-Z][a-zA-Z0-9+.-]*:([][\w.~!$&'()*+,;=:@/?#-]|%[[:xdigit:]]{2})+$`, got)
		require.Equal(t, got, Resolve("", got), "a repaired URL needs no more repair")
		require.True(t, IsIRI(got))
		ours, err := url.Parse(got)
		require.NoError(t, err)

		// net/url drops empty segments after "..", and rewrites what it finds unescaped.
		theirs, err := baseURL.Parse(ref)
		isPlain := Scheme(ref) == "" && Escape(ref) == ref && !strings.Contains(ref, "%")
		if err == nil && isPlain && !strings.Contains(ref[1:], "//") && !strings.Contains(ours.Host, "xn--") {
			require.Equal(t, theirs.String(), ours.String())
		}
	})
}

func TestHost(t *testing.T) {
	for url, want := range map[string][2]string{
		"https://u:p@ss@Example.COM.:8/a@b?c": {"example.com.:8", "example.com"},
		"//[::1]:80":                          {"[::1]:80", "::1"},
		"http://[::1]#a:b":                    {"[::1]", "::1"},
		"/go?to=https://example.com/":         {},
		"mailto:a@example.com":                {},
	} {
		assert.Equal(t, want, [2]string{Host(url), Hostname(url)}, url)
	}
}

func TestWithUser(t *testing.T) {
	for next, want := range map[string]string{
		"http://A.example/x":      "http://u:p@A.example/x",
		"https://a.example/x":     "https://u:p@a.example/x",
		"http://me@a.example/x":   "http://me@a.example/x",
		"http://a.example:8080/x": "http://a.example:8080/x",
		"http://b.example/x":      "http://b.example/x",
	} {
		assert.Equal(t, want, WithUser(next, "http://u:p@a.example/"))
	}
	assert.Equal(t, "http://a.example/", WithUser("http://a.example/", "https://u:p@a.example/"))
}

func TestWithoutParams(t *testing.T) {
	for url, want := range map[string]string{
		"/a?UTM_source=x&b=%2f&&utm_id#c?utm_d": "/a?b=%2f#c?utm_d",
		"https://example.com/?utm_source=x":     "https://example.com/",
		"//a/b?":                                "//a/b",
		"/a#b?utm_c":                            "/a#b?utm_c",
	} {
		assert.Equal(t, want, WithoutParams(url, IsTracking))
	}
}

func TestKey(t *testing.T) {
	for _, s := range []string{"https://example.com/a%20b", "HTTP://ann:x@EXAMPLE.com/a b/"} {
		assert.Equal(t, "example.com/a%20b", Key(s), s)
	}
	assert.Equal(t, "example.com/a?b", Key("https://example.com/a?b"))
	assert.Empty(t, Key("urn:x:a"))
}
