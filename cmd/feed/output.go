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

func (o *output) write(a *app, c *feed.Channel) error {
	escape := xmlEscape
	if o.To == feed.JSON {
		escape = jsonEscape
	}
	return a.writeDocument(o.Output, escape, func(w io.Writer) error { return c.Encode(w, o.To) })
}

// writeDocument writes all that encode does, or nothing, to the named file.
// No name, or "-", is standard output.
func (a *app) writeDocument(name, escape string, encode func(io.Writer) error) error {
	var b strings.Builder
	if err := encode(&b); err != nil {
		return err
	}
	text := hideValuePasswords(b.String())
	if len(text) != b.Len() {
		a.stderr.line("feed: passwords are left out of the addresses that had them")
	}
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
