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
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/chars"
)

// read returns all of r, gunzipped, unless that is too much.
func (p Parser) read(r io.Reader) ([]byte, error) {
	limit := p.maxSize()
	var data bytes.Buffer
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
		return nil, errTooLarge(limit)
	}
	if err != nil {
		return nil, fmt.Errorf("feedread: reading the document: %w", err)
	}
	return data.Bytes(), nil
}

var (
	declaration = regexp.MustCompile(`(?i)^<\?xml\s[^>]*?encoding\s*=\s*["']?([^"'\s?>]+)`)
	lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// charsetOf returns the label of the character set that a document declares,
// what declares it, and the document without its byte order mark.
func (r *reader) charsetOf(data []byte, contentType string) (label, by string, rest []byte) {
	for _, m := range [...]struct{ mark, label string }{{"\xEF\xBB\xBF", "utf-8"}, {"\xFF\xFE", "utf-16le"}, {"\xFE\xFF", "utf-16be"}} {
		if rest, ok := bytes.CutPrefix(data, []byte(m.mark)); ok {
			return m.label, "its byte order mark", rest
		}
	}
	declared := ""
	head := data[:min(len(data), 16<<10)] // a server's warnings may come first
	if i := bytes.Index(head, []byte("<?xml")); i >= 0 && !bytes.HasPrefix(bytes.TrimSpace(head), []byte("{")) {
		if m := declaration.FindSubmatch(head[i:]); m != nil {
			declared = string(m[1])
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
func (r *reader) decode(data []byte, contentType string) string {
	label, by, data := r.charsetOf(data, contentType)
	bad := -1
	if e, name := charset.Lookup(label); name != "utf-8" {
		data, _ = e.NewDecoder().Bytes(data) // it replaces what does not fit, and does not fail
		bad = bytes.IndexRune(data, utf8.RuneError)
	} else if !utf8.Valid(data) {
		for bad = 0; ; {
			c, n := utf8.DecodeRune(data[bad:])
			if c == utf8.RuneError && n == 1 {
				break
			}
			bad += n
		}
		data, _ = e.NewDecoder().Bytes(data)
	}
	if bad >= 0 {
		line := 1 + strings.Count(lineEndings.Replace(string(data[:bad])), "\n")
		r.note(feed.Error, "bad-encoding", line, "", "the document is in %q by "+by+", but from here on it has bytes that are not, so strict readers refuse it and others garble it; they are read as U+FFFD; declare the character set that it is saved in", label)
	}
	src := strings.TrimLeft(string(data), "\uFEFF") // each included file may bring its own mark
	if strings.IndexByte(src, '\r') >= 0 {
		src = strings.ReplaceAll(strings.ReplaceAll(src, "\r\n", "\n"), "\r", "\n")
	}
	return src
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
