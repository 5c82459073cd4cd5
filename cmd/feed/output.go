package main

import (
	"io/fs"
	"os"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/atomicfile"
)

// outputFlags says where and how a command writes a feed.
type outputFlags struct {
	To     formatName `placeholder:"FORMAT" help:"The format: rss, atom, json, rss1 or atom03."`
	Output string     `short:"o" placeholder:"FILE" help:"Write to this file, atomically."`
	Self   webURL     `placeholder:"URL" help:"The URL that the new feed will be served at."`
}

// formatAliases has other names for the formats: "rss", and the versions that "feed show" prints.
var formatAliases = map[string]feed.Format{
	"rss": feed.RSS2, "rss2.0": feed.RSS2, "rss1.0": feed.RSS1,
	"atom1.0": feed.Atom, "atom0.3": feed.Atom03, "json1.1": feed.JSON,
}

// A formatName is the value of --to.
type formatName struct{ feed.Format }

func (f *formatName) UnmarshalText(text []byte) error {
	if alias, ok := formatAliases[strings.ToLower(string(text))]; ok {
		f.Format = alias
		return nil
	}
	return f.Format.UnmarshalText(text)
}

// write writes c.
func (f *outputFlags) write(a *app, c *feed.Channel) error {
	escape := xmlEscape
	if f.To.Format == feed.JSON {
		escape = jsonEscape
	}
	return c.Encode(writerFunc(func(data []byte) error {
		return a.writeBytes(f.Output, escape, data)
	}), f.To.Format)
}

// printOPML writes a list to standard output.
func (a *app) printOPML(list *feed.OPML) error {
	return list.Encode(writerFunc(func(data []byte) error {
		return a.writeBytes("", xmlEscape, data)
	}))
}

// A writerFunc is given a whole document, or nothing if encoding fails, since an
// encoder writes it in one call.
type writerFunc func([]byte) error

func (f writerFunc) Write(p []byte) (int, error) { return len(p), f(p) }

func isStdout(name string) bool { return name == "" || name == "-" }

func (a *app) writeBytes(name, escape string, data []byte) error {
	if isStdout(name) {
		if a.stdout.terminal {
			data = []byte(escapeControls(string(data), escape))
		}
		_, _ = a.stdout.Write(data) // Flush returns the error
		return a.stdout.Flush()
	}
	if info, err := os.Stat(name); err == nil && info.Mode()&fs.ModeCharDevice != 0 {
		data = []byte(escapeControls(string(data), escape)) // it may be /dev/tty
	}
	return atomicfile.Write(name, data, 0o666)
}
