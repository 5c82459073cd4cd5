package aggregate

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"time"

	"github.com/feed/feed/feedread"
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

// A response that has begun and then sends nothing for Timeout/stallFraction has stalled. It
// goes on, but no longer counts towards Concurrency and PerHost, so it delays no other.
// A request with no response yet does count, since its server may be overloaded.
const stallFraction = 32

// A download holds one source's time and memory while it is fetched and read.
type download struct {
	fetcher  *fetcher
	ctx      context.Context
	timer    *time.Timer // cancels ctx at the deadline
	deadline time.Time
	idle     *time.Timer // calls onStall
	onStall  func()

	size     int64
	chunks   net.Buffers // the start of the document
	file     *os.File    // the rest, or nil
	buffered int64       // what it holds of fetcher.buffered
	parsing  int64       // what it holds of fetcher.parsing
}

// Write adds to the document.
func (d *download) Write(p []byte) (n int, err error) {
	d.idle.Reset(d.fetcher.config.Timeout / stallFraction)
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

// receive reads a document to its end or past MaxSize, and returns once it may be parsed.
func (d *download) receive(r io.Reader) (err error) {
	d.idle = time.AfterFunc(d.fetcher.config.Timeout/stallFraction, d.onStall)
	d.size, err = io.Copy(d, io.LimitReader(r, d.fetcher.config.MaxSize+1))
	d.idle.Stop()
	if err != nil {
		return fmt.Errorf("reading the document: %w", err)
	}
	weight := min(max(d.size, minParsing), maxParsing)
	if magic, _ := io.ReadAll(io.LimitReader(d.document(), 2)); string(magic) == "\x1f\x8b" {
		weight = maxParsing // a gzip file, which the parser may inflate to any size
	}

	// The clock stops, since this wait is not the source's fault.
	left := time.Until(d.deadline)
	d.timer.Stop()
	if err := d.fetcher.parsing.Acquire(d.ctx, weight); err != nil {
		return err
	}
	d.parsing, d.deadline = weight, time.Now().Add(left)
	d.timer.Reset(left)
	return nil
}

// document returns a new reader of what was received.
func (d *download) document() io.ReadCloser {
	var r io.Reader = new(slices.Clone(d.chunks)) // reading empties the list
	if d.file != nil {
		r = io.MultiReader(r, io.NewSectionReader(d.file, 0, d.size))
	}
	return sizedBody{io.NopCloser(r), int(d.size)}
}

// parse sets the Result of a response, resolving relative URLs against base.
func (d *download) parse(resp *feedread.Response, base, charset string) (err error) {
	resp.Result = nil // so that an earlier one can be freed
	resp.Result, err = feedread.Parser{
		Base: base, ContentType: resp.Header.Get("Content-Type"),
		Charset: charset, MaxSize: d.fetcher.config.MaxSize,
	}.Parse(d.document())
	return err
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
