package aggregate

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
)

// facts is what merging needs to know of a record. It is worked out again after a restart.
type facts struct {
	date     time.Time // its own; zero if it has none
	wanted   bool      // by the filter
	native   bool      // its link and its ID are on the host of its source
	textSize int       // of its summary and content, as written

	// These are hashes, or zero for a value that is missing.
	digest uint64 // of the whole record
	link   uint64
	global uint64    // its ID, if that is a global one
	marks  [3]uint64 // posts that have one of these in common may be the same
}

var seed = maphash.MakeSeed()

// mark returns a hash of the strings, or zero if a or b is empty.
func mark(kind, a, b string) uint64 {
	if a == "" || b == "" {
		return 0
	}
	return maphash.Comparable(seed, [3]string{kind, a, b})
}

var bareUUID = lazy.Regexp(`^[[:xdigit:]-]{32,}$`)

func (a *Aggregator) factsOf(r *record, line []byte, s *source) facts {
	link := normalLink(cmp.Or(r.Link, firstURL(r.Enclosures)))
	f := facts{
		date: r.date(), wanted: a.config.Filter == nil || a.config.Filter(r.item()),
		textSize: writtenSize(r.Summary.Text, r.Content.Text),
		digest:   maphash.Bytes(seed, line), link: mark("link", link, link),
	}
	// No one field will do: IDs such as "1" recur, and so do links to what posts discuss.
	title := strings.ToLower(chars.OneLine(r.Title))
	if title == "" {
		title = f.date.String()
	}
	f.marks[0] = mark("link and title", link, title)
	if isGlobal(r.ID) || bareUUID().MatchString(r.ID) {
		f.global = mark("ID", r.ID, r.ID)
		f.marks[1], f.marks[2] = mark("ID and link", r.ID, link), mark("ID and title", r.ID, title)
	}
	f.native = s.host != "" && hostOf(r.Link) == s.host && isIDOn(r.ID, s.host)
	return f
}

// isIDOn reports whether an ID names the given host, or no host at all.
func isIDOn(id, host string) bool {
	if tag, ok := strings.CutPrefix(id, "tag:"); ok {
		authority, _, _ := strings.Cut(tag, ",")
		return hostOf("//"+authority) == host
	}
	return !uri.IsWeb(id) || hostOf(id) == host
}

// normalLink returns what two spellings of one URL have in common.
func normalLink(link string) string {
	link, fragment, _ := strings.Cut(link[len(uri.Scheme(link)):], "#")
	link, query, _ := strings.Cut(link, "?")
	params := slices.DeleteFunc(strings.Split(query, "&"), func(p string) bool {
		return p == "" || strings.HasPrefix(p, "utm_")
	})
	return strings.TrimSuffix(link, "/") + strings.Join(params, "&") + fragment
}

// mayBe reports whether two posts that share a mark are the same. A weekly
// column may have one link and one title, but it has new dates.
func (f *facts) mayBe(g *facts) bool {
	return f.global != 0 && f.global == g.global ||
		f.date.IsZero() || g.date.IsZero() || f.date.Sub(g.date).Abs() <= 24*time.Hour
}

// A copyOf is a post in one source. The same post may have a copy in another.
type copyOf struct {
	*post
	source *source
	index  int    // in the source
	rank   int    // by source and index
	id     string // which all copies share, and no other post has
}

// copies lists every post and finds which are the same. Those that have been
// served come first, and then those seen first. The first to have an ID keeps it.
func copies(sources []*source) []*copyOf {
	var list []*copyOf
	for _, s := range sources {
		block := make([]copyOf, len(s.Posts))
		for i, p := range s.Posts {
			block[i] = copyOf{post: p, source: s, index: i, rank: len(list)}
			list = append(list, &block[i])
		}
	}
	slices.SortFunc(list, func(a, b *copyOf) int {
		return cmp.Or(falseFirst(b.Served, a.Served), a.Seen.Compare(b.Seen), a.rank-b.rank)
	})

	byMark, byID := make(map[uint64]*copyOf, 2*len(list)), make(map[string]*copyOf, len(list))
	for _, c := range list {
		if first := c.original(byMark, byID[c.ID]); first != nil {
			c.id = first.id
		} else {
			c.id = c.ID
			for byID[c.id] != nil {
				c.id = otherID(c.id, c.post)
			}
			byID[c.id] = c
		}
		for _, m := range c.marks {
			if m != 0 && byMark[m] == nil {
				byMark[m] = c
			}
		}
	}
	return list
}

// original returns the earlier copy of the same post, if there is one.
// Holder is the post that already has c's ID, or nil.
func (c *copyOf) original(byMark map[uint64]*copyOf, holder *copyOf) *copyOf {
	if c.Served && holder == nil {
		return nil // or another source could hide it by editing an older post to match
	}
	for _, m := range c.marks {
		// Items that their own source tells apart are different.
		if first := byMark[m]; first != nil && first.source != c.source && c.mayBe(&first.facts) {
			return first
		}
	}
	if holder != nil && holder.source != c.source && c.link != 0 && holder.link == c.link {
		return holder // they were found to be the same before one was edited
	}
	return nil
}

// owners returns the copy to show of each post that the filter wants. That is
// the first in the list, unless it has not been served and the post's own site has a claim.
func owners(list []*copyOf) (chosen []*copyOf) {
	place := make(map[string]int, len(list))
	for _, c := range list {
		if !c.wanted {
			continue
		}
		i, listed := place[c.id]
		if !listed {
			place[c.id], chosen = len(chosen), append(chosen, c)
			continue
		}
		first := chosen[i]
		if c.native && !first.native && !first.Served && (c.link == first.link || c.Seen.Equal(first.Seen)) {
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
