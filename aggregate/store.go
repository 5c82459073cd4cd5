package aggregate

import (
	"bytes"
	"compress/gzip"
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

	"golang.org/x/sync/errgroup"

	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/atomicfile"
)

// version is that of the stored format, which docs/aggregating.md describes.
// Every later release must open what this one stored.
const version = 1

// state is what is known of a source. Its JSON is the first line of its file.
type state struct {
	header
	Posts   []*post `json:"posts"`          // one for each record of the archive
	Left    []*post `json:"left,omitempty"` // some that are no longer in the source
	archive []byte  // nil until the source has been read
}

type header struct {
	Name       string              `json:"title,omitempty"`
	Site       string              `json:"link,omitempty"`
	Validators feedread.Validators `json:"validators,omitzero"`
	MovedTo    string              `json:"moved_to,omitempty"`
	Gone       bool                `json:"gone,omitempty"`
	TTL        int                 `json:"ttl_seconds,omitempty"`
	NotBefore  time.Time           `json:"not_before,omitzero"`
	Failures   int                 `json:"failures,omitempty"` // in a row
	Error      string              `json:"error,omitempty"`
	Asked      bool                `json:"retry_after,omitempty"` // NotBefore is the server's wish
}

type storedState struct {
	Version int `json:"version"`
	state
}

// file returns the name of a source's file. What was fetched with leave to
// reach private addresses is not shown to a run that has none.
func (a *Aggregator) file(s *source) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %t", s.URL, s.AllowPrivate))
	return filepath.Join(a.config.Dir, fmt.Sprintf("%x.v%d.jsonl.gz", sum[:16], version))
}

// save writes a source's file: its state and its archive, as two gzip members.
func (a *Aggregator) save(s *source) error {
	if a.config.Dir == "" {
		return nil
	}
	s.saving.Lock() // or an older state could be written last
	defer s.saving.Unlock()
	a.mu.Lock()
	line, err := json.Marshal(storedState{version, s.state})
	archive := s.archive
	a.mu.Unlock()

	var data []byte
	if err == nil {
		data, err = compress(func(w io.Writer) error {
			_, err := w.Write(append(line, '\n'))
			return err
		})
	}
	if err == nil {
		err = atomicfile.Write(a.file(s), append(data, archive...), 0o600) // an address in it may hold a token
	}
	if err != nil {
		return fmt.Errorf("aggregate: keeping state: %w", err)
	}
	return nil
}

// read returns what a source's file holds, but for what is in the archive.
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
	if err = errors.Join(err, json.Unmarshal(line, &stored)); err != nil {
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
	if a.config.Dir == "" {
		return nil
	}
	if err := os.MkdirAll(a.config.Dir, 0o700); err != nil {
		return fmt.Errorf("aggregate: keeping state: %w", err)
	}
	atomicfile.Sweep(a.config.Dir)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, s := range a.sources {
		group.Go(func() error {
			a.restoreSource(s)
			return nil
		})
	}
	return group.Wait()
}

func (a *Aggregator) restoreSource(s *source) {
	st, err := a.read(s)
	if err != nil {
		return
	}
	records := 0
	err = unpack(st.archive, all, func(i int, r *record, line []byte) {
		if records++; i < len(st.Posts) {
			st.Posts[i].facts = a.factsOf(r, line, s)
		}
	})
	if err != nil || records != len(st.Posts) {
		return
	}
	switch {
	case st.Gone:
		s.err = feedread.ErrGone
	case st.Failures > 0:
		s.err = errors.New(st.Error)
		if st.Failures < 3 && !st.Asked {
			st.NotBefore = time.Time{} // someone who starts again has often just mended something
		}
	}
	s.state = st
}
