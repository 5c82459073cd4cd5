package aggregate

import (
	"cmp"
	"hash/maphash"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/uuid"
)

// A post stands for an item of a source. Its JSON is part of the stored format.
//
// The IDs that this file makes are forever: a change to any of them shows old
// posts again to the merged feed's subscribers.
type post struct {
	Key    string    `json:"key"`    // a UUID of its source's ID for it
	Detail string    `json:"detail"` // a digest of its link, title, file and date
	ID     string    `json:"id"`     // in the merged feed
	Seen   time.Time `json:"seen"`   // when it first came

	facts
	shown  *feed.Item // sanitised, while it is in the merged feed
	pinned bool       // its ID has been handed out
}

// facts is what merging needs to know of a record.
type facts struct {
	date   time.Time // its own; zero if it has none
	taken  bool      // the filter wants it
	native bool      // its link and its ID are on the host of its source
	digest uint64    // of the whole record
	link   uint64
	global uint64    // its ID, if that is a global one
	marks  [3]uint64 // posts that have one of these in common may be the same
}

var seed = maphash.MakeSeed()

// mark returns a hash of the strings, or zero if any is empty.
func mark(kind, a, b string) uint64 {
	if a == "" || b == "" {
		return 0
	}
	return maphash.Comparable(seed, [3]string{kind, a, b})
}

func (a *Aggregator) factsOf(r *record, line []byte, s *source) facts {
	it := r.item()
	link := sameLink(cmp.Or(it.Link, fileOf(&it)))
	f := facts{
		date: dateOf(&it), taken: a.config.Filter == nil || a.config.Filter(it),
		digest: maphash.Bytes(seed, line), link: mark("link", link, link),
	}
	// No one field will do: IDs such as "1" recur, and so do links to what posts discuss.
	title := cmp.Or(strings.ToLower(strings.Join(strings.Fields(it.Title), " ")), f.date.String())
	f.marks[0] = mark("link and title", link, title)
	if isGlobal(it.ID) || bareUUID.MatchString(it.ID) {
		f.global = mark("ID", it.ID, it.ID)
		f.marks[1], f.marks[2] = mark("ID and link", it.ID, link), mark("ID and title", it.ID, title)
	}
	host := hostOf(s.URL)
	f.native = hostOf(it.Link) == host && (!uri.IsWeb(it.ID) && !strings.HasPrefix(it.ID, "tag:") || strings.Contains(it.ID, host))
	return f
}

var bareUUID = regexp.MustCompile(`^[[:xdigit:]-]{32,}$`)

// mayBe reports whether two posts that share a mark are the same. A weekly
// column may have one link and one title, but it has new dates.
func (f *facts) mayBe(g *facts) bool {
	return f.global != 0 && f.global == g.global || f.date.IsZero() || g.date.IsZero() || f.date.Sub(g.date).Abs() <= 24*time.Hour
}

func hostOf(address string) string {
	if u, err := url.Parse(address); err == nil {
		return strings.TrimPrefix(strings.ToLower(u.Host), "www.")
	}
	return ""
}

// sameLink returns what two spellings of one address have in common.
func sameLink(link string) string {
	link, fragment, _ := strings.Cut(link[len(uri.Scheme(link)):], "#")
	link, query, _ := strings.Cut(link, "?")
	params := slices.DeleteFunc(strings.Split(query, "&"), func(p string) bool { return p == "" || strings.HasPrefix(p, "utm_") })
	return strings.TrimSuffix(link, "/") + strings.Join(params, "&") + fragment
}

// isGlobal reports whether an ID is meant to be unique beyond its own feed.
func isGlobal(id string) bool {
	return (uri.IsWeb(id) || strings.HasPrefix(id, "tag:") || strings.HasPrefix(id, "urn:uuid:") || strings.HasPrefix(id, "yt:")) && uri.IsIRI(id)
}

// space returns the namespace of the UUIDs of a source's posts. A new
// password or token in the query does not change it.
func (s *source) space() uuid.UUID { return uuid.New(uuid.URL, secretsOf(s.URL).strip(s.URL)) }

// newPost returns the post of a record that still has its source's own ID.
func newPost(r *record, space uuid.UUID) *post {
	it := feed.Item{Enclosures: r.Enclosures}
	detail := uuid.New(space, r.Link, r.Title, fileOf(&it), feed.FormatISO8601(r.Published))
	if r.Link == "" { // too little to know it by, without its ID
		detail = uuid.New(detail, r.ID)
	}
	p := &post{Key: uuid.New(space, r.ID).URN(), Detail: detail.String()[:18]}
	if p.ID = p.Key; isGlobal(r.ID) {
		p.ID = strings.Clone(r.ID) // not a part of the whole document
	}
	return p
}

// inherit gives each post the ID and the time of the earlier post that it is,
// and returns the earlier ones that are left.
//
// A source may repeat an ID, or change it, and may edit the rest. So a post
// is known by both if it can be, and otherwise by either.
func inherit(posts, before []*post) (left []*post) {
	taken, matched := map[*post]bool{}, map[*post]bool{}
	for _, key := range []func(*post) [2]string{
		func(p *post) [2]string { return [2]string{p.Key, p.Detail} },
		func(p *post) [2]string { return [2]string{p.Detail} },
		func(p *post) [2]string { return [2]string{p.Key} },
	} {
		free := map[[2]string][]*post{}
		for _, old := range before {
			if !taken[old] {
				free[key(old)] = append(free[key(old)], old)
			}
		}
		for _, p := range posts {
			if olds := free[key(p)]; len(olds) > 0 && !matched[p] {
				old := olds[0]
				free[key(p)], taken[old], matched[p] = olds[1:], true, true
				p.ID, p.Seen, p.pinned = old.ID, old.Seen, old.pinned
				if old.digest == p.digest {
					p.shown = old.shown
				}
			}
		}
	}

	used := map[string]int{}
	for _, old := range before {
		if used[old.ID] = 1; !taken[old] {
			left = append(left, &post{Key: old.Key, Detail: old.Detail, ID: old.ID, Seen: old.Seen})
		}
	}
	for _, p := range posts {
		if id := p.ID; !matched[p] {
			for used[p.ID] > 0 {
				p.ID = uuid.New(uuid.URL, id, p.Detail, strconv.Itoa(used[id])).URN()
				used[id]++
			}
			used[p.ID] = 1
		}
	}
	return left
}
