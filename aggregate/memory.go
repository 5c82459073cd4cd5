package aggregate

import (
	"context"
	"fmt"
	"io"
	"time"

	weighted "golang.org/x/sync/semaphore"
)

// memory limits the memory of all downloads together. Many may receive small
// documents at once, but few may receive large ones, and fewer may parse.
// The others wait for their turn: none fails because of another.
type memory struct {
	tiers   []tier
	parsing *weighted.Weighted // in bytes of document
}

// A tier limits how many downloads may be larger than a size.
type tier struct {
	size  int64
	slots semaphore
}

// A parsed document can be many times its size, so a large one is parsed
// alone. A small one counts as minParsing, because its URLs and items can grow.
const (
	maxParsing = 4 << 20
	minParsing = 1 << 20
)

func newMemory() *memory {
	return &memory{
		tiers:   []tier{{1 << 20, make(semaphore, 8)}, {4 << 20, make(semaphore, 2)}},
		parsing: weighted.NewWeighted(maxParsing),
	}
}

// A download is one source's share of the memory while it is fetched and read.
type download struct {
	memory  *memory
	tiers   int   // how many it holds a slot in
	parsing int64 // what it holds of memory.parsing

	ctx      context.Context // ends at the timeout
	cancel   context.CancelCauseFunc
	timer    *time.Timer
	deadline time.Time
}

// start begins a download. The caller must finish it.
func (m *memory) start(ctx context.Context, timeout time.Duration) *download {
	d := &download{memory: m, deadline: time.Now().Add(timeout)}
	d.ctx, d.cancel = context.WithCancelCause(ctx)
	d.timer = time.AfterFunc(timeout, func() {
		d.cancel(fmt.Errorf("no complete response within %v: %w", timeout, context.DeadlineExceeded))
	})
	return d
}

func (d *download) finish() {
	d.timer.Stop()
	d.cancel(nil)
	d.endParse()
	for _, t := range d.memory.tiers[:d.tiers] {
		t.slots.release()
	}
}

func (d *download) endParse() {
	d.memory.parsing.Release(d.parsing)
	d.parsing = 0
}

// grow waits until the download may hold size bytes and, if that is the whole
// document, until it may parse them.
func (d *download) grow(size int64, whole bool) error {
	for _, t := range d.memory.tiers[d.tiers:] {
		if size > t.size {
			if err := d.wait(t.slots.acquire); err != nil {
				return err
			}
			d.tiers++
		}
	}
	if !whole || d.parsing > 0 {
		return nil
	}
	weight := min(max(size, minParsing), maxParsing)
	if err := d.wait(func(ctx context.Context) error { return d.memory.parsing.Acquire(ctx, weight) }); err != nil {
		return err
	}
	d.parsing = weight
	return nil
}

// wait calls acquire with the clock stopped, since the wait is not the source's fault.
func (d *download) wait(acquire func(context.Context) error) error {
	left := time.Until(d.deadline)
	d.timer.Stop()
	err := acquire(d.ctx)
	d.deadline = time.Now().Add(left)
	d.timer.Reset(left)
	return err
}

// meter returns a body that counts what is read from it against the download.
func (d *download) meter(body io.ReadCloser) io.ReadCloser {
	return &meteredBody{ReadCloser: body, download: d}
}

type meteredBody struct {
	io.ReadCloser
	download *download
	size     int64
}

func (b *meteredBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if b.size == 0 && n > 0 && p[0] == 0x1f {
		b.size = maxParsing // a gzip file, which the parser may inflate to any size
	}
	b.size += int64(n)
	if err := b.download.grow(b.size, err != nil); err != nil {
		return n, err
	}
	return n, err
}
