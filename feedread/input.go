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

// read returns all the bytes of r, gunzipped, unless they are too many.
func (p Parser) read(r io.Reader) (string, error) {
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
		return "", errTooLarge(limit)
	}
	if err != nil {
		return "", fmt.Errorf("feedread: reading the document: %w", err)
	}
	return data.String(), nil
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
		if m := declaration.FindStringSubmatch(head[i:]); m != nil {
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
func (r *reader) decode(data, contentType string) string {
	label, by, data := r.charsetOf(data, contentType)
	bad := -1
	if e, name := charset.Lookup(label); name != "utf-8" {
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
	if bad >= 0 {
		line := 1 + strings.Count(withNewlines(data[:bad]), "\n")
		r.note(feed.Error, "bad-encoding", line, "", "the document is in %q by "+by+", but from here on it has bytes that are not, so strict readers refuse it and others garble it; they are read as U+FFFD; declare the character set that it is saved in", label)
	}
	return withNewlines(strings.TrimLeft(data, "\uFEFF")) // each included file may bring its own mark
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
