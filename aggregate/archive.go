package aggregate

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/feed/feed/internal/codes"
)

// Few of the items that are kept are ever shown. So a source's items are kept
// as an archive, in memory as on disk: gzipped lines of JSON, one for each
// record. Merging needs only the small post that stands for each.

// A draft is an item on its way into an archive.
type draft struct {
	post   *post
	record *record
}

// pack cleans the drafts, and returns the archive and the posts of the newest
// that fit in the quota, in their given order.
func (a *Aggregator) pack(
	s *subscription, drafts []draft, q quota, rep report,
) ([]byte, []*post, error) {
	lines := make([][]byte, len(drafts))
	var kept []int // newest first
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	date := func(i int) int64 { return drafts[i].record.date().Unix() }
	for _, i := range newestFirst(len(drafts), date) {
		if len(kept) == q.Items || q.Bytes <= 0 {
			break
		}
		d := drafts[i]
		rep.clean(d.record)
		b.Reset()
		if err := encoder.Encode(d.record); err != nil {
			return nil, nil, err
		}
		lines[i], kept = bytes.Clone(b.Bytes()), append(kept, i)
		d.post.mergeInfo = a.mergeInfoOf(d.record, lines[i], s)
		q.Bytes -= b.Len()
	}
	for {
		var posts []*post
		var parts [][]byte
		idBytes := 0
		for _, i := range slices.Sorted(slices.Values(kept)) {
			posts, parts = append(posts, drafts[i].post), append(parts, lines[i])
			idBytes += len(drafts[i].post.ID)
		}
		archive := compress(parts...)
		size := len(archive) + idBytes
		if size <= q.Compressed || len(kept) <= 1 {
			rep.add(codes.TooManyItems, "item", len(drafts)-len(kept))
			return archive, posts, nil
		}
		// Items compress unevenly, so aim a little below the quota.
		kept = kept[:max(1, int(0.9*float64(len(kept))*float64(q.Compressed)/float64(size)))]
	}
}

var compressors = sync.Pool{New: func() any {
	z, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return z
}}

// compress returns the parts as one gzip member.
func compress(parts ...[]byte) []byte {
	z := compressors.Get().(*gzip.Writer)
	defer compressors.Put(z)
	var b bytes.Buffer
	z.Reset(&b)
	for _, part := range parts {
		_, _ = z.Write(part) // a Buffer cannot fail
	}
	_ = z.Close()
	return bytes.Clone(b.Bytes()) // without the buffer's spare room
}

// unpack calls f with the index, record and line of each wanted item of an archive.
func unpack(archive []byte, wanted func(int) bool, f func(int, *record, []byte)) error {
	if archive == nil {
		return nil
	}
	z, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return err
	}
	lines := bufio.NewReader(z)
	for i := 0; ; i++ {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) && len(line) == 0 {
			return nil
		}
		if err != nil {
			return fmt.Errorf("item %d: %w", i, err)
		}
		if wanted(i) {
			var r record
			if err := json.Unmarshal(line, &r); err != nil {
				return fmt.Errorf("item %d: %w", i, err)
			}
			f(i, &r, line)
		}
	}
}

// mustUnpack is unpack for the archive of a source's state. That cannot fail,
// since it was either packed here or read to its end when it was restored.
func mustUnpack(archive []byte, wanted func(index int) bool, f func(index int, r *record)) {
	_ = unpack(archive, wanted, func(i int, r *record, _ []byte) { f(i, r) })
}

func all(int) bool { return true }
