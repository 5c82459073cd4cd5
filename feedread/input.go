package feedread

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/problems"
	"github.com/feed/feed/internal/syntax/chars"
)

// An input is the bytes of a document.
type input struct {
	data string
	cut  error // why they end early, if they are known to
}

// buffers holds the memory of documents that have been parsed. Nothing in a
// Result points into its document, and the document is most of a parse's garbage.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

func freeBuffer(buf *[]byte) {
	if cap(*buf) <= 4<<20 { // one giant document must not leave its memory behind
		buffers.Put(buf)
	}
}

// read returns all the bytes of r, gunzipped, unless there are too many.
// They are in *buf, which it grows as needed.
func (p Parser) read(r io.Reader, buf *[]byte) (input, error) {
	limit, size := p.maxSize(), sizeOf(r)
	if size > limit {
		return input{}, errTooLarge(limit)
	}

	// An endless stream may gunzip to nothing, so both sides have the limit.
	outer := &io.LimitedReader{R: r, N: limit + 1}
	buffered := bufio.NewReaderSize(outer, 16)
	r = buffered
	magic, err := buffered.Peek(2)
	if string(magic) == "\x1f\x8b" {
		r, err = gzip.NewReader(bufio.NewReader(buffered))
	} else if errors.Is(err, io.EOF) {
		err = nil
	}
	var b []byte
	if err == nil {
		b, err = readAll(io.LimitReader(r, limit+1), slices.Grow((*buf)[:0], int(size)+1))
		*buf = b
	}
	if outer.N == 0 || int64(len(b)) > limit {
		return input{}, errTooLarge(limit)
	}
	// Most documents are plainly not UTF-16, so their line ends can be changed in
	// place, before they are decoded. That saves a copy.
	if len(b) > 1 && b[0] == '<' && b[1] != 0 {
		b = withNewlines(b)
	}
	in := input{data: chars.View(b)}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		in.cut = fmt.Errorf("feedread: the document is cut off: %w", err)
	case err != nil:
		return input{}, fmt.Errorf("feedread: reading the document: %w", err)
	}
	if in.data == "" {
		return input{}, in.cut
	}
	return in, nil
}

// sizeOf returns how many bytes r probably holds, or 0 if it does not say.
func sizeOf(r io.Reader) int64 {
	switch r := r.(type) {
	case interface{ Len() int }:
		return int64(r.Len())
	case fs.File:
		if info, err := r.Stat(); err == nil {
			return max(0, info.Size())
		}
	}
	return 0
}

// readAll is like io.ReadAll, but appends to b, and allocates only if b's capacity is too small.
func readAll(r io.Reader, b []byte) ([]byte, error) {
	for len(b) < cap(b) {
		n, err := r.Read(b[len(b):cap(b)])
		b = b[:len(b)+n]
		if errors.Is(err, io.EOF) {
			return b, nil
		} else if err != nil {
			return b, err
		}
	}
	return io.ReadAll(io.MultiReader(bytes.NewReader(b), r))
}

// noteCut reports an input that ended early, unless its text has already shown that.
func (r *reader) noteCut(in input, src string) {
	if in.cut != nil && !problems.Has(r.found, codes.CutOff) {
		r.note(feed.Error, codes.CutOff, lineAt(src, len(src)), "",
			"the document is shorter than its Content-Length or its gzip stream says"+refused+
				"what arrived is read; look for a crash or a wrong length on the server")
	}
}

// withNewlines replaces "\r\n" and "\r" with "\n", in place.
func withNewlines(b []byte) []byte {
	i := bytes.IndexByte(b, '\r')
	if i < 0 {
		return b
	}
	done := b[:i]
	for line := range bytes.SplitSeq(b[i+1:], []byte("\r")) {
		if len(line) == 0 || line[0] != '\n' {
			done = append(done, '\n')
		}
		done = append(done, line...)
	}
	return done
}

// legal returns src without the characters that XML forbids.
func (r *reader) legal(src string) string {
	if r.isLegal || chars.IsClean(src) {
		return src
	}
	var b strings.Builder
	b.Grow(len(src))
	line := 0
	for s := range strings.Lines(src) {
		line++
		clean := chars.Clean(s)
		b.WriteString(clean)
		if clean != s {
			r.note(feed.Error, codes.IllegalCharacter, line, "",
				"there is a control character that XML forbids"+refused+"it is left out; remove it")
		}
	}
	return b.String()
}
