package aggregate

import (
	"slices"
	"time"
)

// A claim gives one source's copy of a post its ID in the merged feed.
// Its JSON is part of the stored format.
type claim struct {
	copyKey
	ID   string    `json:"id"`
	Date time.Time `json:"date"` // as served; zero until then
	dedupKeys
}

// A copyKey names a post in a source.
type copyKey struct {
	Source string `json:"source"` // the source's key
	Post   string `json:"post"`   // the ID that the post has within it
}

// A history is what a merged feed has served: the claim of every copy of each post,
// oldest first. It outlasts the copies, so a post keeps its ID and its date when
// it moves to another source, or when its source leaves the list for a while.
type history struct {
	claims  []claim
	index   map[copyKey]int
	unsaved bool
}

// maxAbsent is how many claims are kept for copies that no listed source has.
const maxAbsent = 5000

func (h *history) set(claims []claim) {
	h.claims, h.index = claims, make(map[copyKey]int, len(claims))
	for i, c := range claims {
		h.index[c.copyKey] = i
	}
}

// add records a claim that has been served.
func (h *history) add(c claim) {
	i, known := h.index[c.copyKey]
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
		h.index[c.copyKey] = len(h.claims)
		h.claims = append(h.claims, c)
	}
	h.unsaved = true
}

// trim forgets the oldest claims of copies that none of the sources has.
func (h *history) trim(sources []*source) {
	if len(h.claims) <= maxAbsent {
		return
	}
	present := map[copyKey]bool{}
	for _, s := range sources {
		for _, p := range s.Posts {
			if _, ok := h.index[copyKey{s.key, p.ID}]; ok {
				present[copyKey{s.key, p.ID}] = true
			}
		}
	}
	excess := len(h.claims) - len(present) - maxAbsent
	h.set(slices.DeleteFunc(h.claims, func(c claim) bool {
		if present[c.copyKey] {
			return false
		}
		excess--
		return excess >= 0
	}))
}
