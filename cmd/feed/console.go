package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
)

// A console is standard output or standard error. Its methods keep control
// characters and passwords in untrusted text from being printed. A write error
// is kept for Flush to return.
type console struct {
	*bufio.Writer
	terminal bool
	width    int // in columns; zero if there is no limit
}

func newConsole(w io.Writer) *console { return &console{Writer: bufio.NewWriter(w)} }

func consoleOf(f *os.File) *console {
	c := newConsole(f)
	c.terminal = term.IsTerminal(int(f.Fd()))
	if c.terminal {
		c.width, _, _ = term.GetSize(int(f.Fd()))
	}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); c.width == 0 && err == nil {
		c.width = max(columns, 0)
	}
	return c
}

// put writes text that is known to be safe.
func (c *console) put(s string) { _, _ = c.WriteString(s) }

// line writes its arguments as one line.
func (c *console) line(parts ...string) { c.put(printable(strings.Join(parts, "")) + "\n") }

// paragraph writes text, wrapped to the width. The first line is indented
// by first columns and the others by rest.
func (c *console) paragraph(first, rest int, text string) {
	c.put(strings.Repeat(" ", first))
	at, started := first, false
	for word := range strings.FieldsSeq(printable(text)) {
		w := uniseg.StringWidth(word)
		switch {
		case !started:
			started = true
		case c.width > 0 && at+1+w > c.width:
			c.put("\n" + strings.Repeat(" ", rest))
			at = rest
		default:
			c.put(" ")
			at++
		}
		c.put(word)
		at += w
	}
	c.put("\n")
}

// json writes v as JSON, which is on one line if indent is empty.
func (c *console) json(v any, indent string) error {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	e.SetIndent("", indent)
	if err := e.Encode(v); err != nil {
		return err
	}
	for line := range bytes.Lines(b.Bytes()) { // few lines have an @, and the others are quick
		c.put(escapeControls(uri.WithoutPasswords(string(line)), jsonEscape))
	}
	return nil
}

// cut shortens printable text to at most width columns, without splitting a
// grapheme cluster. A width of zero is no limit.
func cut(s string, width int) string {
	if width <= 0 {
		return s
	}
	used, keep, state := 0, 0, -1
	for rest := s; rest != ""; {
		var w int
		_, rest, w, state = uniseg.FirstGraphemeClusterInString(rest, state)
		used += w
		if used > width {
			return s[:keep] + "…"
		}
		if used < width {
			keep = len(s) - len(rest)
		}
	}
	return s
}

// count returns "1 item" or "2 items".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// isControl reports whether a terminal would obey r instead of showing it.
func isControl(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// printable returns s as one line, with no control characters or passwords.
func printable(s string) string {
	s = strings.Map(func(r rune) rune {
		if isControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, s)
	return uri.WithoutPasswords(chars.OneLine(s))
}

// The formats of a numeric character escape.
const (
	jsonEscape = `\u%04x`
	xmlEscape  = `&#x%X;`
)

// escapeControls escapes the control characters in a document, except line
// breaks and tabs.
func escapeControls(document, escape string) string {
	var b strings.Builder
	copied := 0
	for i, r := range document {
		if (r < ' ' || r > '~') && r != '\n' && r != '\t' && isControl(r) {
			b.WriteString(document[copied:i])
			fmt.Fprintf(&b, escape, r)
			copied = i + utf8.RuneLen(r)
		}
	}
	if copied == 0 {
		return document
	}
	return b.String() + document[copied:]
}

// A progress is a bar that redraws one line of a terminal and is then erased.
// If the output is not a terminal, it writes nothing.
type progress struct {
	out                 *console
	unit                string // what is counted
	done, failed, total int
	drawn               int // columns
}

func (p *progress) set(done, total int) {
	p.done, p.total = done, total
	p.draw()
}

func (p *progress) step(failed bool) {
	p.done++
	if failed {
		p.failed++
	}
	p.draw()
}

func (p *progress) draw() {
	if !p.out.terminal || p.total == 0 {
		return
	}
	room := cmp.Or(p.out.width, 80) - 1 // writing in the last column may wrap the line
	line := fmt.Sprintf("%d/%d %s", p.done, p.total, p.unit)
	if p.failed > 0 {
		line += fmt.Sprintf(", %d failed", p.failed)
	}
	longest := fmt.Sprintf("[] %d/%[1]d feeds, %[1]d failed", p.total)
	if width := min(30, room-len(longest)); width >= 5 {
		full := width * p.done / p.total
		line = "[" + strings.Repeat("=", full) + strings.Repeat(" ", width-full) + "] " + line
	}
	p.drawn = min(len(line), room)
	p.out.put("\r" + line[:p.drawn])
	_ = p.out.Flush() // nothing depends on the bar
}

func (p *progress) clear() {
	if p.drawn > 0 {
		p.out.put("\r" + strings.Repeat(" ", p.drawn) + "\r")
		_ = p.out.Flush()
	}
}
