package aggregate

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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
)

// version is that of the stored format, which docs/aggregating.md describes.
// Every later release must open what this one stored.
const version = 1

type storedState struct {
	Version int `json:"version"`
	state
}

// settings are what a source's archive was made with.
type settings struct {
	Rules   int    `json:"rules"`
	Public  bool   `json:"public,omitempty"`
	Charset string `json:"charset,omitempty"`
}

// rules is the revision of the cleaner. Raise it when the cleaner removes
// more, so that stored items are cleaned again.
const rules = 1

func (s *Source) settings() settings { return settings{rules, s.Public, s.Charset} }

// file returns the name of a source's file. AllowPrivate is a part of it, so
// that what came from a private address is not shown to a run that may not reach one.
func (a *Aggregator) file(s *source) string {
	key := fmt.Appendf(nil, "%s %t", s.URL, s.AllowPrivate)
	if s.File != "" {
		abs, _ := filepath.Abs(s.File) // without a working directory, the name alone must do
		key = fmt.Appendf(key, " %s %s", s.File, abs)
	}
	sum := sha256.Sum256(key)
	return filepath.Join(a.config.Dir, fmt.Sprintf("%x.v%d.jsonl.gz", sum[:16], version))
}

// save writes a source's file if it is out of date: the state and the archive, as two gzip members.
func (a *Aggregator) save(s *source) error {
	if a.config.Dir == "" {
		return nil
	}
	s.saving.Lock() // or an older state could be written last
	defer s.saving.Unlock()
	a.mu.Lock()
	if !s.unsaved {
		a.mu.Unlock()
		return nil
	}
	line, err := json.Marshal(storedState{version, s.state})
	archive := s.archive
	s.unsaved = false
	a.mu.Unlock()

	if err == nil {
		data := append(compress(line, []byte("\n")), archive...)
		err = atomicfile.Write(a.file(s), data, 0o600) // a URL in it may hold a token
	}
	if err != nil {
		a.mu.Lock()
		s.unsaved = true
		a.mu.Unlock()
		return fmt.Errorf("aggregate: keeping state: %w", err)
	}
	return nil
}

func (a *Aggregator) saveAll() error { return a.forEachSource(32, a.save) }

// forEachSource calls f for every source, n at a time, and returns the first error.
func (a *Aggregator) forEachSource(n int, f func(*source) error) error {
	var group errgroup.Group
	group.SetLimit(n)
	for _, s := range a.sources {
		group.Go(func() error { return f(s) })
	}
	return group.Wait()
}

// read returns what a source's file holds, without unpacking the archive.
func (a *Aggregator) read(s *source) (state, error) {
	data, err := os.ReadFile(a.file(s))
	if err != nil {
		return state{}, err
	}
	rest := bytes.NewReader(data)
	z, err := gzip.NewReader(rest)
	if err != nil {
		return state{}, err
	}
	z.Multistream(false)
	line, err := io.ReadAll(z)
	var stored storedState
	if err := errors.Join(err, json.Unmarshal(line, &stored)); err != nil {
		return state{}, err
	}
	if stored.Version != version || slices.Contains(slices.Concat(stored.Posts, stored.Left), nil) {
		return state{}, errors.New("not a state of this version")
	}
	if rest.Len() > 0 {
		stored.archive = data[len(data)-rest.Len():]
	}
	return stored.state, nil
}

// restore reads the folder. A source whose file is missing or damaged starts afresh.
func (a *Aggregator) restore() error {
	if a.config.Dir != "" {
		if err := os.MkdirAll(a.config.Dir, 0o700); err != nil {
			return fmt.Errorf("aggregate: keeping state: %w", err)
		}
		atomicfile.Sweep(a.config.Dir)
	}
	return a.forEachSource(min(runtime.GOMAXPROCS(0), 4), func(s *source) error {
		s.setState(state{})
		if a.config.Dir != "" {
			a.restoreSource(s)
		}
		return nil
	})
}

// restartFailures is how many failures in a row it takes for backoff to survive a
// restart. Someone who restarts sooner has often just fixed the cause.
const restartFailures = 3

func (a *Aggregator) restoreSource(s *source) {
	st, err := a.read(s)
	if err != nil {
		return
	}
	outdated := st.archive != nil && st.Settings != s.settings()
	var drafts []draft
	records := 0
	err = unpack(st.archive, all, func(i int, r *record, line []byte) {
		records++
		switch {
		case i >= len(st.Posts):
		case outdated:
			drafts = append(drafts, draft{st.Posts[i], r})
		default:
			st.Posts[i].facts = a.factsOf(r, line, s)
		}
	})
	if err != nil || records != len(st.Posts) || outdated && a.cleanAgain(s, &st, drafts) != nil {
		return
	}
	switch {
	case st.Gone:
		s.err = feedread.ErrGone
	case st.Failures > 0:
		s.err = errors.New(st.Error)
		if st.Failures < restartFailures && !st.RetryAfter {
			st.NotBefore = time.Time{}
		}
	}
	a.fetcher.pause(st.PausedHost, st.PausedUntil)
	s.setState(st)
	s.err, s.unsaved = s.explain(s.err), outdated
}

// cleanAgain brings a state that was stored with other settings up to date.
// Every post keeps its ID and its dates.
func (a *Aggregator) cleanAgain(s *source, st *state, drafts []draft) error {
	address := cmp.Or(st.Validators.Feed, st.MovedTo, s.URL)
	report := new(report)
	cleaner, err := newCleaner(s.urls(address, st.Validators.Feed != ""), st.Site, s.Public, report)
	if err != nil {
		return err
	}
	origin := cleaner.origin(&feed.Channel{Title: st.Name, Link: st.Site}, address)
	st.Name, st.Site = origin.Title, origin.Link
	if st.archive, st.Posts, err = a.pack(s, drafts, cleaner, unlimited); err != nil {
		return err
	}
	st.Problems = report.problems(s.Public)

	// Only the source has what was withheld or garbled, so it is downloaded again.
	if report.counts[withheld] != nil || st.Settings.Public != s.Public || st.Settings.Charset != s.Charset {
		st.Validators = feedread.Validators{Feed: st.Validators.Feed}
		if st.Failures == 0 {
			st.NotBefore = time.Time{}
		}
	}
	st.Settings = s.settings()
	return nil
}
