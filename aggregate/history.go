package aggregate

import (
	"bytes"
	"encoding/gob"
	"slices"
	"time"

	"github.com/feed/feed/internal/atomicfile"
)

// A claim gives one source's copy of a post its ID in the merged feed.
// Its fields are part of the stored format.
type claim struct {
	Copy copyKey
	ID   string
	Date time.Time // as served; zero until then
	Keys dedupKeys
}

// A copyKey names a post in a source.
type copyKey struct {
	Source string // the source's key
	Post   string // the ID that the post has within it
}

// A history is what a merged feed has served: the claim of every copy of each post,
// oldest first. It outlasts the copies, so a post keeps its ID and its date when
// it moves to another source, or when its source leaves the list for a while.
type history struct {
	claims  []claim
	index   map[copyKey]int
	stored  []byte  // what its file last held
	unsaved []claim // those that the file lacks
}

// The claims of copies that no listed source has slow every start, so only
// enough are kept to fill the merged feed absentFeeds times, or else minAbsent.
const (
	absentFeeds = 10
	minAbsent   = 1000
)

func (h *history) set(claims []claim) {
	h.claims, h.index = claims, make(map[copyKey]int, len(claims))
	for i, c := range claims {
		h.index[c.Copy] = i
	}
}

// add records a claim that has been served.
func (h *history) add(c claim) {
	i, known := h.index[c.Copy]
	switch {
	case known && h.claims[i] == c:
		return
	case known && h.claims[i].ID == c.ID:
		h.claims[i] = c
	default:
		// A copy that has become another post goes last, since the first copy is shown.
		if known {
			h.set(slices.Delete(h.claims, i, i+1))
		}
		h.index[c.Copy] = len(h.claims)
		h.claims = append(h.claims, c)
	}
	h.unsaved = append(h.unsaved, c)
}

// load replaces the history with the contents of its file, and adds the unsaved claims again.
// The file is a gob, since JSON would take longer to read than all else at a start.
func (h *history) load(data []byte) {
	var claims []claim
	unsaved := h.unsaved
	encoded, _, err := splitGzip(data)
	if err != nil || gob.NewDecoder(bytes.NewReader(encoded)).Decode(&claims) != nil {
		claims, unsaved = nil, h.claims
	}
	*h = history{stored: data}
	h.set(claims)
	for _, c := range unsaved {
		h.add(c)
	}
}

func (h *history) save(name string) error {
	var b bytes.Buffer
	if err := gob.NewEncoder(&b).Encode(h.claims); err != nil {
		return err
	}
	data := compress(b.Bytes())
	if err := atomicfile.Write(name, data, 0o600); err != nil {
		return err
	}
	h.stored, h.unsaved = data, nil
	return nil
}

// trim forgets the oldest claims of copies that none of the sources has.
// A source that waits to be marked Public may still have all of its own.
func (h *history) trim(sources []*subscription, limit int) {
	room := max(minAbsent, absentFeeds*min(limit, len(h.claims)))
	if len(h.claims) <= room {
		return
	}
	present, waiting := map[copyKey]bool{}, map[string]bool{}
	for _, s := range sources {
		waiting[s.key] = s.waiting
		for _, p := range s.Posts {
			present[copyKey{s.key, p.ID}] = true
		}
	}
	slices.Reverse(h.claims) // to count from the newest
	kept := slices.DeleteFunc(h.claims, func(c claim) bool {
		if present[c.Copy] || waiting[c.Copy.Source] {
			return false
		}
		room--
		return room < 0
	})
	slices.Reverse(kept)
	h.set(kept)
}
