package aggregate

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"time"
)

// A document is received whole before it is parsed, into memory while there is
// room and then into a temporary file. So no download ever waits for another,
// and a parse waits only for other parses.
const maxBuffered = 48 << 20

// A parsed document can be many times its size, so a large one is parsed
// alone. A small one counts as minParsing, because its URLs and items can grow.
const (
	maxParsing = 4 << 20
	minParsing = 1 << 20
)

// A download holds one source's time and memory while it is fetched and read.
type download struct {
	fetcher  *fetcher
	ctx      context.Context
	timer    *time.Timer // cancels ctx at the deadline
	deadline time.Time

	chunks   net.Buffers // the start of the document
	file     *os.File    // the rest, or nil
	buffered int64       // what it holds of fetcher.buffered
	parsing  int64       // what it holds of fetcher.parsing
}

// Write adds to the document.
func (d *download) Write(p []byte) (n int, err error) {
	const overhead = 32 // of a chunk, which a server may make as short as it likes
	if size := int64(len(p) + overhead); d.file == nil && d.fetcher.buffered.TryAcquire(size) {
		d.chunks, d.buffered = append(d.chunks, bytes.Clone(p)), d.buffered+size
		return len(p), nil
	}
	if d.file == nil {
		if d.file, err = os.CreateTemp(d.fetcher.config.Dir, "feed-download-"); err != nil {
			return 0, err
		}
		_ = os.Remove(d.file.Name()) // so that a kill leaves nothing; Windows must wait for release
	}
	return d.file.Write(p)
}

// receive reads a document to its end or past MaxSize, and returns it once it may be parsed.
func (d *download) receive(r io.Reader) (io.ReadCloser, error) {
	size, err := io.Copy(d, io.LimitReader(r, d.fetcher.config.MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("reading the document: %w", err)
	}
	r = &d.chunks
	if d.file != nil {
		r = io.MultiReader(r, io.NewSectionReader(d.file, 0, size))
	}
	document := bufio.NewReader(r)
	weight := min(max(size, minParsing), maxParsing)
	if magic, _ := document.Peek(2); string(magic) == "\x1f\x8b" {
		weight = maxParsing // a gzip file, which the parser may inflate to any size
	}

	// The clock stops, since this wait is not the source's fault.
	left := time.Until(d.deadline)
	d.timer.Stop()
	if err := d.fetcher.parsing.Acquire(d.ctx, weight); err != nil {
		return nil, err
	}
	d.parsing, d.deadline = weight, time.Now().Add(left)
	d.timer.Reset(left)
	return sizedBody{io.NopCloser(document), int(size)}, nil
}

// release gives up the document, and its right to be parsed.
func (d *download) release() {
	d.fetcher.buffered.Release(d.buffered)
	d.fetcher.parsing.Release(d.parsing)
	if d.file != nil {
		d.file.Close()
		_ = os.Remove(d.file.Name())
	}
	d.chunks, d.file, d.buffered, d.parsing = nil, nil, 0, 0
}

// A sizedBody tells the parser its size, which saves growing a buffer.
type sizedBody struct {
	io.ReadCloser
	size int
}

func (b sizedBody) Len() int { return b.size }
