package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

// A console is standard output or standard error. Text from outside reaches
// it only through the methods in this file, which make it safe to show.
// An error in writing is kept for Flush to return.
type console struct {
	*bufio.Writer
	terminal bool
	width    int // in columns; zero if there is no limit
}

func newConsole(w io.Writer) *console { return &console{Writer: bufio.NewWriter(w)} }

func consoleOf(f *os.File) *console {
	c := newConsole(f)
	if c.terminal = term.IsTerminal(int(f.Fd())); c.terminal {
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

// paragraph writes text, broken at spaces to fit. The first line is indented
// by first columns and the others by rest.
func (c *console) paragraph(first, rest int, text string) {
	c.put(strings.Repeat(" ", first))
	at := first
	for i, word := range strings.Fields(printable(text)) {
		w := uniseg.StringWidth(word)
		switch {
		case i == 0:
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

// json writes v, which must be a type of this program's own.
func (c *console) json(v any) error {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	e.SetIndent("", "  ")
	if err := e.Encode(v); err != nil {
		return err
	}
	c.put(escapeControls(hidePasswords(b.String()), jsonEscape))
	return nil
}

// cut shortens printable text to at most width columns, between characters
// as people see them. A width of zero is no limit.
func cut(s string, width int) string {
	if width <= 0 {
		return s
	}
	used, keep, state := 0, 0, -1
	for rest := s; rest != ""; {
		var w int
		_, rest, w, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if used += w; used > width {
			return s[:keep] + "…"
		} else if used < width {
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
