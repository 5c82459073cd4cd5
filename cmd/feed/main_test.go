package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed/internal/feedtest"
)

var (
	testNow = feedtest.Now
	rss     = feedtest.RSS
	post    = feedtest.Post
)

const argsVariable = "FEED_TEST_ARGS"

func TestMain(m *testing.M) {
	if args := os.Getenv(argsVariable); args != "" {
		os.Args = append(os.Args[:1], strings.Split(args, "\n")...)
		main()
	}
	m.Run()
}

// process returns a command that runs in a process of its own.
func process(args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), argsVariable+"="+strings.Join(args, "\n"))
	return cmd
}

// A shell runs commands in process.
type shell struct {
	stdin string
	width int // if not zero, both outputs are terminals
}

type result struct {
	status   int
	out, err string
}

func (s shell) run(t *testing.T, args ...string) result {
	t.Helper()
	var out, err strings.Builder
	a := &app{stdin: strings.NewReader(s.stdin), stdout: newConsole(&out), stderr: newConsole(&err)}
	a.now = func() time.Time { return testNow }
	for _, c := range []*console{a.stdout, a.stderr} {
		c.terminal, c.width = s.width > 0, s.width
	}
	status := a.run(t.Context(), args)
	return result{status, out.String(), err.String()}
}

// ok runs a command that must succeed.
func (s shell) ok(t *testing.T, args ...string) result {
	t.Helper()
	r := s.run(t, args...)
	require.Zero(t, r.status, "%v\n%s%s", args, r.out, r.err)
	return r
}

const pubDate = "<pubDate>Mon, 02 Jan 2006 15:04:05 +0000</pubDate>"

func serve(t *testing.T, h http.HandlerFunc) string {
	t.Helper()
	s := httptest.NewServer(h)
	t.Cleanup(s.Close)
	return s.URL
}

func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func TestHelp(t *testing.T) {
	top := shell{}.ok(t).out
	assert.Equal(t, top, shell{}.ok(t, "--help").out)
	for _, name := range []string{"show", "check", "diff", "convert", "discover", "merge", "search"} {
		assert.Contains(t, top, "\n  "+name+" ")
		r := shell{}.ok(t, name, "--help")
		assert.Contains(t, r.out, "Examples:\n\n    feed "+name)
		assert.Equal(t, r, shell{}.ok(t, "help", name))
	}
	assert.Regexp(t, `^feed \S+\n$`, shell{}.ok(t, "version").out)
	assert.Equal(t, shell{}.ok(t, "version"), shell{}.ok(t, "--version"))
}

func TestErrorsTakeOneLine(t *testing.T) {
	site := serve(t, http.NotFound)
	for _, c := range []struct {
		args, stdin, want string
		status            int
	}{
		{"shwo", "", `did you mean "show"`, 2},
		{"show", "", `expected "<source>" (see "feed help show")`, 2},
		{"merge - --link " + site, "", "--to", 2},
		{"check - --ignore no-self,no-such-code", "", `no code "no-such-code"`, 2},
		{"diff a b --ignore no-such-code", "", `no code "no-such-code"`, 2},
		{"discover - --json --opml", "", "can't be used together", 2},
		{"convert - --to yaml", "", "want rss1, rss2, atom03, atom or json", 2},
		{"convert - --to atom --self /feed", "", "--self: it must be an absolute URL", 2},
		{"show " + site + " --base " + site, "", "--base is for a file", 2},
		{"merge - --to atom", "", "--link", 2},
		{"merge - --to atom --link " + site + " --limit 0", "", "--limit must be 1 or more", 2},
		{"merge - --to atom --link " + site, "<opml><body/></opml>", "the list has no feeds", 1},
		{"search , -", "", "at least one word", 2},
		{"search go --cache " + t.TempDir() + " " + site, "", "feed: " + site + ": HTTP 404", 1},
		{"help shwo", "", `did you mean "show"`, 2},
		{"show missing.xml", "", "missing.xml: no such file", 1},
		{"show www.site.invalid", "", "must start with https://", 1},
		{"check -", "", "standard input: the document is not a feed: it is empty", 1},
		{"show -", "<!doctype html><title>Home</title>", "feed discover", 1},
		{"show -", "<opml><body/></opml>", "feed merge", 1},
		{"discover -", "<!doctype html><title>Home</title>", "announces no feed", 1},
		{"show " + site + "/feed", "", "feed: " + site + "/feed: HTTP 404", 1},
	} {
		r := shell{stdin: c.stdin}.run(t, strings.Fields(c.args)...)
		assert.Equal(t, c.status, r.status, c.args)
		assert.Empty(t, r.out, c.args)
		assert.Regexp(t, `^feed: [^\n]+\n$`, r.err, c.args)
		assert.Contains(t, r.err, c.want, c.args)
	}
}

func TestNoLogLines(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		conn, _, err := http.NewResponseController(w).Hijack()
		if !assert.NoError(t, err) {
			return
		}
		defer conn.Close()
		body := rss("", post("a", -1))
		fmt.Fprintf(conn, "HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s", len(body)-20, body)
	})
	var stderr strings.Builder
	cmd := process("check", site)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	assert.Error(t, err)
	assert.Contains(t, string(out), "[cut-off]")
	assert.Empty(t, stderr.String())
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestFailedOutputFails(t *testing.T) {
	for _, args := range []string{"show -", "check -", "convert - --to atom"} {
		var stderr strings.Builder
		a := &app{stdin: strings.NewReader(rss("")), stdout: newConsole(fullDisk{}), stderr: newConsole(&stderr)}
		a.now = time.Now
		assert.Equal(t, 1, a.run(t.Context(), strings.Fields(args)), args)
		assert.Equal(t, "feed: no space left\n", stderr.String(), args)
	}
}
