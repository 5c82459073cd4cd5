package main

import (
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/atomicfile"
)

// An output is where and how a command writes a feed.
type output struct {
	To     feed.Format `required:"" placeholder:"FORMAT" help:"The format to write: rss1, rss2, atom03, atom or json."`
	Output string      `short:"o" placeholder:"FILE" help:"Replace this file, at one stroke, instead of printing the feed."`
	Self   webURL      `placeholder:"URL" help:"The address at which the new feed will be served."`
}

// write writes c, without the password of the address that it was fetched from, if any.
func (o *output) write(a *app, c *feed.Channel, fetchedFrom string) error {
	escape := xmlEscape
	if o.To == feed.JSON {
		escape = jsonEscape
	}
	return a.writeDocument(o.Output, escape, func(w io.Writer) error {
		var b strings.Builder
		if err := c.Encode(&b, o.To); err != nil {
			return err
		}
		text := hidePasswordOf(fetchedFrom, b.String())
		if len(text) != b.Len() {
			a.stderr.line("feed: your password is left out of the addresses that repeated it")
		}
		_, err := io.WriteString(w, text)
		return err
	})
}

// writeDocument writes all that encode does, or nothing, to the named file.
// No name, or "-", is standard output.
func (a *app) writeDocument(name, escape string, encode func(io.Writer) error) error {
	var b strings.Builder
	if err := encode(&b); err != nil {
		return err
	}
	text := b.String()
	if name == "" || name == "-" {
		if a.stdout.terminal {
			text = escapeControls(text, escape)
		}
		a.stdout.put(text)
		return a.stdout.Flush()
	}
	if info, err := os.Stat(name); err == nil && info.Mode()&fs.ModeCharDevice != 0 { // such as /dev/tty
		text = escapeControls(text, escape)
	}
	return atomicfile.Write(name, []byte(text), 0o666)
}
