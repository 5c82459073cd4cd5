package main

import (
	"html"
	"io"
	"io/fs"
	"net/url"
	"os"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/atomicfile"
)

// An output is where and how a command writes a feed.
type output struct {
	To     feed.Format `placeholder:"FORMAT" help:"The format: rss, atom, json, rss1 or atom03."`
	Output string      `short:"o" placeholder:"FILE" help:"Write to this file, atomically."`
	Self   webURL      `placeholder:"URL" help:"The URL that the new feed will be served at."`
}

// formatAliases has other names for the formats: "rss", and the versions that "feed show" prints.
var formatAliases = map[string]feed.Format{
	"rss": feed.RSS2, "rss2.0": feed.RSS2, "rss1.0": feed.RSS1,
	"atom1.0": feed.Atom, "atom0.3": feed.Atom03, "json1.1": feed.JSON,
}

// decodeFormat reads the value of --to.
func decodeFormat(ctx *kong.DecodeContext, target reflect.Value) error {
	var name string
	if err := ctx.Scan.PopValueInto("format", &name); err != nil {
		return err
	}
	if f, ok := formatAliases[strings.ToLower(name)]; ok {
		name = f.String()
	}
	var f feed.Format
	err := f.UnmarshalText([]byte(name))
	target.Set(reflect.ValueOf(f))
	return err
}

// write writes c, without the password of the URL that it was fetched from.
func (o *output) write(a *app, c *feed.Channel, fetchedFrom string) error {
	escape := xmlEscape
	if o.To == feed.JSON {
		escape = jsonEscape
	}
	return a.writeDocument(o.Output, escape, func(w io.Writer) error {
		if !anyPassword.MatchString(fetchedFrom) {
			return c.Encode(w, o.To)
		}
		var b strings.Builder
		if err := c.Encode(&b, o.To); err != nil {
			return err
		}
		text := hidePasswordOf(fetchedFrom, b.String())
		if len(text) != b.Len() {
			a.stderr.line("feed: your password was removed from the URLs that contained it")
		}
		_, err := io.WriteString(w, text)
		return err
	})
}

// writeDocument writes the output of encode to the named file, or nothing if
// encode fails. An empty name, or "-", means standard output.
func (a *app) writeDocument(name, escape string, encode func(io.Writer) error) error {
	// An encoder writes all of a document in one call, so it need not be copied.
	return encode(writerFunc(func(data []byte) (int, error) {
		return len(data), a.writeBytes(name, escape, data)
	}))
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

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

// hidePasswordOf removes from a document the user and password of one URL.
// Any others stay: they are the author's own text, or part of an item's ID.
func hidePasswordOf(address, document string) string {
	typed := anyPassword.FindString(address)
	decoded := func(s string) string {
		plain, err := url.PathUnescape(html.UnescapeString(s))
		if err != nil {
			return html.UnescapeString(s)
		}
		return plain
	}
	return anyPassword.ReplaceAllStringFunc(document, func(found string) string {
		if decoded(found) == decoded(typed) {
			return "://"
		}
		return found
	})
}
