package aggregate

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
)

// dedupKeys are what shows that two sources have the same post. Each but the date is a
// hash, or zero for a missing value. They are part of the stored format.
type dedupKeys struct {
	Link    uint64
	Title   uint64
	Global  uint64 // of its own ID, if that is unique beyond its feed
	OwnDate int64  // in Unix seconds
}

var bareUUID = lazy.Regexp(`^[[:xdigit:]-]{32,}$`)

func dedupKeysOf(r *record) (k dedupKeys) {
	k.Link = hash("link", normalLink(cmp.Or(r.Link, firstURL(r.Enclosures))))
	if title := strings.ToLower(chars.OneLine(r.Title)); title != "" {
		k.Title = hash("title", title)
	} else {
		k.Title = hash("date", r.date().String())
	}
	if isGlobal(r.ID) || bareUUID().MatchString(r.ID) {
		k.Global = hash("ID", r.ID)
	}
	if !r.date().IsZero() {
		k.OwnDate = r.date().Unix()
	}
	return k
}

// hash returns a hash that is the same in every run, or zero for an empty value.
func hash(kind, value string) uint64 {
	if value == "" {
		return 0
	}
	h := fnv.New64a()
	h.Write([]byte(kind))
	h.Write([]byte(value))
	return h.Sum64()
}

// normalLink returns what two spellings of one URL have in common. Stored hashes
// and the names of folders depend on it, so it must not follow [uri.Key].
func normalLink(link string) string {
	link = uri.WithoutParams(link, uri.IsTracking)
	link, fragment, _ := strings.Cut(link[len(uri.Scheme(link)):], "#")
	link, query, _ := strings.Cut(link, "?")
	return strings.TrimSuffix(link, "/") + query + fragment
}

// pairs returns each two keys that a post has. Copies of it have a pair in common.
// No one key will do: IDs such as "1" recur, and so do links to what posts discuss.
func (k dedupKeys) pairs() [][2]uint64 {
	all := [][2]uint64{{k.Link, k.Title}, {k.Global, k.Link}, {k.Global, k.Title}}
	return slices.DeleteFunc(all, func(pair [2]uint64) bool { return pair[0] == 0 || pair[1] == 0 })
}

// distance returns the seconds between two posts' dates, or 0 if the dates prove nothing.
func (k dedupKeys) distance(other dedupKeys) int64 {
	hasSameID := k.Global != 0 && k.Global == other.Global
	if hasSameID || k.OwnDate == 0 || other.OwnDate == 0 {
		return 0
	}
	return max(k.OwnDate-other.OwnDate, other.OwnDate-k.OwnDate)
}

// resembles reports whether k may be an edit of other, or the reverse.
func (k dedupKeys) resembles(other dedupKeys) bool {
	return k.Title == other.Title || (k.Link != 0 && k.Link == other.Link)
}

// A claimIndex finds the post that a new copy belongs to.
type claimIndex struct {
	byID   map[string]*claim // the first claim to each ID
	byPair map[[2]uint64][]*claim
	others map[[2]string]bool // the ID and source of each later claim
}

func (x *claimIndex) add(c *claim) {
	if x.byID[c.ID] == nil {
		x.byID[c.ID] = c
	} else {
		x.others[[2]string{c.ID, c.Copy.Source}] = true
	}
	for _, pair := range c.Keys.pairs() {
		x.byPair[pair] = append(x.byPair[pair], c)
	}
}

// A weekly column may have one link and one title, so only its dates tell its posts apart.
const (
	maxDistance   = 24 * 60 * 60 // seconds between the dates of two copies
	maxCandidates = 32           // posts with one pair of keys that a copy is compared with
)

// idOf returns the ID of the post that c is a copy of, or else one that no post has.
func (x *claimIndex) idOf(c *copyOf) string {
	// Items that their own source tells apart are different posts.
	mayJoin := func(id string) bool {
		return x.byID[id].Copy.Source != c.source.key && !x.others[[2]string{id, c.source.key}]
	}
	id := c.ID // the one that it has in its source
	if holder := x.byID[id]; holder != nil && mayJoin(id) && c.keys.resembles(holder.Keys) {
		return id
	}
	nearest, least := "", int64(maxDistance+1)
	for _, pair := range c.keys.pairs() {
		candidates := x.byPair[pair]
		for _, other := range candidates[max(0, len(candidates)-maxCandidates):] {
			if d := c.keys.distance(other.Keys); d < least && mayJoin(other.ID) {
				nearest, least = other.ID, d
			}
		}
	}
	if nearest != "" {
		return nearest
	}
	for x.byID[id] != nil {
		id = otherID(id, c.post)
	}
	return id
}

// A copyOf is a post in one source. The same post may have a copy in another.
type copyOf struct {
	*post
	source *subscription
	index  int // in the source
	rank   int // by source and index
	claim  claim
	served bool // it is in the merged feed's history
}

// copies lists every post with its claim. Copies of one post get one ID, and no other
// post gets it. Those that have been served come first, and then those seen first.
func copies(sources []*subscription, h *history) (list []*copyOf) {
	served := make([]*copyOf, len(h.claims))
	var fresh []*copyOf
	rank := 0
	for _, s := range sources {
		block := make([]copyOf, len(s.Posts))
		for i, p := range s.Posts {
			c, key := &block[i], copyKey{s.key, p.ID}
			*c = copyOf{post: p, source: s, index: i, rank: rank + i}
			c.claim = claim{Copy: key, Keys: p.keys}
			if at, ok := h.index[key]; ok {
				served[at] = c
			} else {
				fresh = append(fresh, c)
			}
		}
		rank += len(block)
	}
	x := claimIndex{
		byID:   make(map[string]*claim, rank+len(served)),
		byPair: make(map[[2]uint64][]*claim, 2*(rank+len(served))),
		others: map[[2]string]bool{},
	}
	accept := func(c *copyOf, id string) {
		c.claim.ID = id
		x.add(&c.claim)
		c.claim.Date = x.byID[id].Date
		list = append(list, c)
	}

	// The first copy of a served post keeps its ID through any edit, so no other source
	// can hide it. A later one becomes a new post if nothing of the old one is left.
	isShown := map[string]bool{}
	for i, c := range served {
		old := &h.claims[i]
		x.add(old)
		switch {
		case c == nil:
		case !isShown[old.ID] || c.keys.resembles(old.Keys):
			c.served, isShown[old.ID] = true, true
			accept(c, old.ID)
		default:
			fresh = append(fresh, c)
		}
	}
	slices.SortFunc(fresh, func(a, b *copyOf) int {
		return cmp.Or(falseFirst(b.ServedV1, a.ServedV1), a.Seen.Compare(b.Seen), a.rank-b.rank)
	})
	for _, c := range fresh {
		c.served = c.ServedV1
		accept(c, x.idOf(c))
	}
	return list
}

// owners returns the copy to show of each post that the filter wants. That is the first
// in the list, unless it has not been served and the post's own site has one too.
func owners(list []*copyOf) (chosen []*copyOf) {
	place := make(map[string]int, len(list))
	for _, c := range list {
		if !c.wanted {
			continue
		}
		i, listed := place[c.claim.ID]
		if !listed {
			place[c.claim.ID], chosen = len(chosen), append(chosen, c)
			continue
		}
		first := chosen[i]
		// A later copy with another link may be a forgery that only claims to be the original.
		isCredible := c.keys.Link == first.keys.Link || c.Seen.Equal(first.Seen)
		if c.native && !first.native && !first.served && isCredible {
			chosen[i] = c
		}
	}
	return chosen
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
