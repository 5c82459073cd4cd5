package feedread

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"mime"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/chars"
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// An input is the bytes of a document.
type input struct {
	data string
	cut  error // why they end too soon, if they are known to
}

// read returns all the bytes of r, gunzipped, unless they are too many.
func (p Parser) read(r io.Reader) (input, error) {
	limit := p.maxSize()
	data := buffers.Get().(*bytes.Buffer)
	defer func() {
		if data.Reset(); data.Cap() <= 8<<20 {
			buffers.Put(data)
		}
	}()
	if sized, ok := r.(interface{ Len() int }); ok {
		data.Grow(int(min(int64(sized.Len()), limit)) + bytes.MinRead)
	}
	// An endless stream may gunzip to nothing, so both sides have the limit.
	outer := &io.LimitedReader{R: r, N: limit + 1}
	buffered := bufio.NewReaderSize(outer, 16)
	r = buffered
	magic, err := buffered.Peek(2)
	if string(magic) == "\x1f\x8b" {
		r, err = gzip.NewReader(buffered)
	} else if errors.Is(err, io.EOF) {
		err = nil
	}
	if err == nil {
		_, err = data.ReadFrom(io.LimitReader(r, limit+1))
	}
	if outer.N == 0 || int64(data.Len()) > limit {
		return input{}, errTooLarge(limit)
	}
	if err != nil {
		err = fmt.Errorf("feedread: reading the document: %w", err)
		if data.Len() == 0 || !errors.Is(err, io.ErrUnexpectedEOF) {
			return input{}, err
		}
	}
	return input{data.String(), err}, nil
}

// noteCut reports an input that ended too soon, unless its text has shown that.
func (r *reader) noteCut(in input, src string) {
	if in.cut != nil && r.alike[kindOfProblem{feed.Error, "cut-off"}] == nil {
		r.note(feed.Error, "cut-off", 1+strings.Count(src, "\n"), "", "the document is shorter than its Content-Length or its gzip stream says"+refused+"what came is read; look for a crash or a wrong length on the server")
	}
}

var declaration = regexp.MustCompile(`(?i)^<\?xml\s[^>]*?encoding\s*=\s*["']?([^"'\s?>]+)`)

// charsetOf returns the label of the character set that a document declares,
// what declares it, and the document without its byte order mark.
func (r *reader) charsetOf(data, contentType string) (label, by, rest string) {
	for _, m := range [...]struct{ mark, label string }{{"\xEF\xBB\xBF", "utf-8"}, {"\xFF\xFE", "utf-16le"}, {"\xFE\xFF", "utf-16be"}} {
		if rest, ok := strings.CutPrefix(data, m.mark); ok {
			return m.label, "its byte order mark", rest
		}
	}
	declared := ""
	head := data[:min(len(data), 16<<10)] // a server's warnings may come first
	if i := strings.Index(head, "<?xml"); i >= 0 && !strings.HasPrefix(strings.TrimSpace(head), "{") {
		tag, _, _ := strings.Cut(head[i:], ">") // the cost of a match grows with the text
		if m := declaration.FindStringSubmatch(tag); m != nil {
			declared = m[1]
		}
	}
	_, name := charset.Lookup(declared)
	if _, params, _ := mime.ParseMediaType(contentType); params["charset"] != "" {
		label = params["charset"]
		if e, served := charset.Lookup(label); e != nil {
			if declared != "" && served != name {
				r.note(feed.Warning, "charset-conflict", 1, "", "the server says that the character set is %q and the document that it is %q; readers believe the server, so make the two agree", label, declared)
			}
			return label, "its Content-Type", data
		}
		r.note(feed.Warning, "unknown-charset", 1, "", "the server names an unknown character set, %q, which is ignored; send charset=utf-8", label)
	}
	switch {
	case declared == "":
		return "utf-8", "default, as it declares no other", data
	case name == "" || name == "replacement" || strings.HasPrefix(name, "utf-16"): // no UTF-16 could be read as ASCII
		r.note(feed.Error, "unknown-charset", 1, "", "the document declares the character set %q, which is unknown or not the one it is in, so strict readers refuse it; it is read as UTF-8; declare the right one", declared)
		return "utf-8", "default", data
	}
	return declared, "its XML declaration", data
}

// decode returns the text of a document, with "\n" as its line ending.
func (r *reader) decode(data, contentType string, want Kind) (string, error) {
	label, by, data := r.charsetOf(data, contentType)
	bad := -1
	if e, name := charset.Lookup(label); name != "utf-8" {
		r.checkASCII(label, by, data)
		data, _ = e.NewDecoder().String(data) // it replaces what does not fit, and does not fail
		bad = strings.Index(data, "\uFFFD")
	} else if r.isLegal = chars.Clean(data) == data; !r.isLegal && !utf8.ValidString(data) {
		for bad = 0; ; {
			c, n := utf8.DecodeRuneInString(data[bad:])
			if c == utf8.RuneError && n == 1 {
				break
			}
			bad += n
		}
		data, _ = e.NewDecoder().String(data)
	}
	if isWide(data) {
		return "", &KindError{Got: "in UTF-16 with no byte order mark, or in UTF-32; save it as UTF-8", Want: want}
	}
	if bad >= 0 {
		line := 1 + strings.Count(withNewlines(data[:bad]), "\n")
		r.note(feed.Error, "bad-encoding", line, "", notAsDeclared(by, "U+FFFD"), label)
	}
	return withNewlines(strings.TrimLeft(data, "\uFEFF")), nil // each included file may bring its own mark
}

// isWide reports whether text starts like XML or JSON with NULs between its characters.
func isWide(text string) bool {
	head := text[:min(len(text), 32)]
	start := strings.TrimLeft(head, "\x00\uFFFD \t\r\n")
	return strings.Count(head, "\x00") >= 12 && start != "" && (start[0] == '<' || start[0] == '{')
}

// checkASCII reports other bytes in a document that is said to be ASCII. Its
// decoder would not, since to browsers that is a name for Windows-1252.
func (r *reader) checkASCII(label, by, data string) {
	if name := strings.ToLower(label); !strings.Contains(name, "ascii") && name != "ansi_x3.4-1968" {
		return
	}
	if i := strings.IndexFunc(data, func(c rune) bool { return c >= utf8.RuneSelf }); i >= 0 {
		r.note(feed.Error, "bad-encoding", 1+strings.Count(withNewlines(data[:i]), "\n"), "", notAsDeclared(by, "Windows-1252"), label)
	}
}

func notAsDeclared(by, readAs string) string {
	return "the document is in %q by " + by + ", but from here on it has bytes that are not, so strict readers refuse it and others garble it; they are read as " + readAs + "; declare the character set that it is saved in"
}

func withNewlines(s string) string {
	if strings.IndexByte(s, '\r') < 0 {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for {
		line, rest, found := strings.Cut(s, "\r")
		if b.WriteString(line); !found {
			return b.String()
		}
		if s = rest; !strings.HasPrefix(s, "\n") {
			b.WriteByte('\n')
		}
	}
}

// legal returns src without the characters that XML forbids.
func (r *reader) legal(src string) string {
	clean := chars.Clean(src)
	if clean != src {
		line := 0
		for s := range strings.Lines(src) {
			if line++; chars.Clean(s) != s {
				r.note(feed.Error, "illegal-character", line, "", "there is a control character that XML forbids, so strict readers refuse the document; it is left out; remove it")
			}
		}
	}
	return clean
}
