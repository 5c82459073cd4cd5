package aggregate

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/errgroup"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/atomicfile"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/problems"
)

// version is that of the stored format, which docs/architecture.md describes.
// Every later release must open what this one stored.
const version = 2

// A firstLine is the first gzip member of a source's file.
type firstLine struct {
	Version int `json:"version"`
	state
}

func fileKey(name string) string {
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:16])
}

// fileKey includes AllowPrivate, so that what came from a private address is not
// shown to a run that may not reach one.
func (s *Source) fileKey() string {
	name := fmt.Sprintf("%s %t", s.URL, s.AllowPrivate)
	if s.File != "" {
		abs, _ := filepath.Abs(s.File) // without a working directory, the name alone must do
		name += " " + s.File + " " + abs
	}
	return fileKey(name)
}

func (a *Aggregator) file(key, extension string) string {
	return filepath.Join(a.config.Dir, fmt.Sprintf("%s.v%d.%s.gz", key, version, extension))
}

func (a *Aggregator) historyFile() string               { return a.file("served", "gob") }
func (a *Aggregator) sourceFile(s *subscription) string { return a.file(s.key, "jsonl") }

// splitGzip returns what the first gzip member of data holds, and the members that follow.
func splitGzip(data []byte) (first, rest []byte, err error) {
	r := bytes.NewReader(data)
	z, err := gzip.NewReader(r)
	if err != nil {
		return nil, nil, err
	}
	z.Multistream(false)
	if first, err = io.ReadAll(z); r.Len() > 0 {
		rest = data[len(data)-r.Len():]
	}
	return first, rest, err
}

// readState returns what a source's file holds, unless it is missing or damaged.
func readState(name string) (st state, ok bool) {
	data, _ := os.ReadFile(name) // splitGzip refuses what is not whole
	line, archive, err := splitGzip(data)
	if err != nil || json.Unmarshal(line, &st) != nil {
		return state{}, false
	}
	st.archive = archive
	return st, !slices.Contains(slices.Concat(st.Posts, st.Left), nil)
}

// save writes a source's file if it is out of date. The caller holds s.polling.
func (a *Aggregator) save(s *subscription) error {
	if a.config.Dir == "" || !s.unsaved {
		return nil
	}
	line, err := json.Marshal(firstLine{version, s.state})
	if err == nil {
		data := append(compress(line, []byte("\n")), s.archive...)
		err = atomicfile.Write(a.sourceFile(s), data, 0o600) // a URL in it may hold a token
	}
	s.unsaved = err != nil
	return err
}

// syncHistory brings the history and its file up to date with each other, since
// another run may share the folder. If the file is lost or damaged, it is made again
// from what this run knows. If that is nothing, a post gets the ID of its earliest copy.
func (a *Aggregator) syncHistory() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	h := &a.history
	if a.config.Dir == "" {
		h.unsaved = nil
		return nil
	}
	data, err := os.ReadFile(a.historyFile())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if !bytes.Equal(data, h.stored) {
		h.load(data)
		a.changes++
	}
	if len(h.unsaved) == 0 {
		return nil
	}
	return h.save(a.historyFile())
}

// restore reads the folder. A source whose file is missing or damaged starts afresh.
// The file of one that waits to be marked Public is neither read nor written.
func (a *Aggregator) restore() error {
	if a.config.Dir == "" {
		return nil
	}
	if err := os.MkdirAll(a.config.Dir, 0o700); err != nil {
		return fmt.Errorf("aggregate: keeping state: %w", err)
	}
	atomicfile.Sweep(a.config.Dir)
	_ = a.syncHistory() // each round reports it
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	for _, s := range a.sources {
		if !s.waiting {
			group.Go(func() error { a.restoreSource(s); return nil })
		}
	}
	return group.Wait()
}

// restartFailures is how many failures in a row it takes for backoff to survive a
// restart. Someone who restarts sooner has often just fixed the cause.
const restartFailures = 3

func (a *Aggregator) restoreSource(s *subscription) {
	st, ok := readState(a.sourceFile(s))
	if !ok {
		st, ok = a.migrate(s)
		s.unsaved = ok
	}
	if !ok {
		return
	}
	records, size := 0, 0
	err := unpack(st.archive, all, func(i int, r *record, line []byte) {
		records, size = records+1, size+len(line)
		if i < len(st.Posts) {
			st.Posts[i].mergeInfo = a.mergeInfoOf(r, line, s)
		}
	})
	if err != nil || records != len(st.Posts) {
		return
	}

	// The items must be what this run would have kept, and only the source has them all.
	q := a.quota()
	fits := records <= q.Items && size <= q.Bytes && len(st.archive) <= q.Compressed
	isWhole := !problems.Has(st.Problems, codes.TooManyItems)
	suitsQuota := st.Quota == q || (fits && isWhole)
	if st.archive != nil && (st.ReadAs != s.Charset || !suitsQuota) {
		st.expire()
	}
	isToldToWait := st.RetryAfter || st.Gone
	if st.Failures > 0 && st.Failures < restartFailures && !isToldToWait {
		st.NotBefore = time.Time{}
	}
	a.fetcher.pause(st.PausedHost, st.PausedUntil)
	s.setState(st)
	if st.Gone {
		s.err = s.explain(feedread.ErrGone)
	} else if st.Failures > 0 {
		s.err = s.explain(errors.New(st.Error))
	}
}

// expire makes the next poll download the feed, whether or not it has changed.
func (st *state) expire() {
	st.Validators = feedread.Validators{Feed: st.Validators.Feed}
	if st.Failures == 0 {
		st.NotBefore = time.Time{}
	}
}

// migrate returns a source's state from version 1 of the format, which had one file for
// all merged feeds. The file stays for the others. Every post keeps its ID and its dates.
func (a *Aggregator) migrate(s *subscription) (state, bool) {
	st, ok := readState(filepath.Join(filepath.Dir(a.config.Dir), s.key+".v1.jsonl.gz"))
	if !ok || st.archive == nil {
		return st, ok
	}
	rep := report{}
	var drafts []draft
	err := unpack(st.archive, all, func(_ int, r *record, _ []byte) {
		r.Source.Self = st.Validators.Feed
		r.Source = s.origin(r.Source, st.MovedTo, rep)
		drafts = append(drafts, draft{record: r})
	})
	if err != nil || len(drafts) != len(st.Posts) {
		return state{}, false
	}
	for i, p := range st.Posts {
		p.setDates(drafts[i].record)
		drafts[i].post = p
	}
	unlimited := quota{math.MaxInt, math.MaxInt, math.MaxInt}
	st.archive, st.Posts, err = a.pack(s, drafts, unlimited, rep)
	st.Site = withoutCredentials(st.Site)

	// Version 1 cut out of posts whatever resembled their source's URL.
	isWithheld := func(p feed.Problem) bool { return p.Code == "withheld" }
	st.Problems = slices.DeleteFunc(st.Problems, isWithheld)
	st.expire()
	return st, err == nil
}
