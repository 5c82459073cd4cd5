package aggregate

import (
	"cmp"
	"hash/maphash"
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
	Key  string    `json:"key"`  // tells it from the other items of its source
	ID   string    `json:"id"`   // in the merged feed
	Seen time.Time `json:"seen"` // when it first came

	date   time.Time // its own; zero if it has none
	taken  bool      // the filter wants it
	digest uint64    // of its record
	marks  [3]uint64 // two posts that have one of these in common are the same
	link   uint64
	shown  *feed.Item // sanitised, while it is in the merged feed

	// Only name needs these.
	given, detail string // its source's ID for it; its link, title and date
	secret        bool   // that ID must not be shown
}

var seed = maphash.MakeSeed()

// mark returns a hash of the strings, or zero if any is empty.
func mark(kind, a, b string) uint64 {
	if a == "" || b == "" {
		return 0
	}
	return maphash.Comparable(seed, [3]string{kind, a, b})
}

func (a *Aggregator) newPost(r *record, line []byte) *post {
	it := r.item()
	link, title := sameLink(it.Link), strings.ToLower(strings.Join(strings.Fields(it.Title), " "))
	if link == "" && len(it.Enclosures) > 0 {
		link = sameLink(it.Enclosures[0].URL)
	}
	p := &post{
		date: dateOf(&it), taken: a.config.Filter == nil || a.config.Filter(it), digest: maphash.Bytes(seed, line),
		link: mark("link", link, link), detail: it.Link + " " + it.Title + " " + feed.FormatISO8601(it.Published),
	}
	// No one field will do: IDs such as "1" recur, and so do links to what posts discuss.
	p.marks[0] = mark("link and title", link, cmp.Or(title, p.date.String()))
	p.marks[1] = mark("ID and link", it.ID, link)
	if isGlobal(it.ID) {
		p.marks[2] = mark("ID and title", it.ID, cmp.Or(title, p.date.String()))
	}
	return p
}

// unmarkSharedLinks stops a link from marking posts if it is that of several
// items of their source, such as a podcast's home page.
func unmarkSharedLinks(posts []*post) {
	count := map[uint64]int{}
	for _, p := range posts {
		count[p.link]++
	}
	for _, p := range posts {
		if count[p.link] > 1 && p.link != 0 {
			p.marks[0] = maphash.Comparable(seed, [2]uint64{p.marks[0], uint64(p.date.Unix())})
			p.marks[1] = maphash.Comparable(seed, [2]uint64{p.marks[1], p.marks[0]})
		}
	}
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

// name gives the new posts of the source at an address their keys and IDs.
func name(posts []*post, address string, seen time.Time) {
	space := uuid.New(uuid.URL, address)
	count, alike := map[string]int{}, map[[2]string]int{}
	for _, p := range posts {
		count[p.given]++
	}
	for _, p := range posts {
		key := uuid.New(space, p.given)
		if count[p.given] > 1 {
			key = uuid.New(space, p.given, p.detail, strconv.Itoa(alike[[2]string{p.given, p.detail}]))
			alike[[2]string{p.given, p.detail}]++
		}
		p.Key, p.ID, p.Seen = key.URN(), key.URN(), seen
		if isGlobal(p.given) && !p.secret {
			p.ID = strings.Clone(p.given) // not a part of the whole document
		}
		p.given, p.detail = "", ""
	}
	unmarkSharedLinks(posts)
}

// inherit gives each post what was settled for it before.
func inherit(posts, before []*post) {
	byKey := make(map[string]*post, len(before))
	for _, old := range before {
		byKey[old.Key] = old
	}
	for _, p := range posts {
		if old := byKey[p.Key]; old != nil && !old.Seen.After(p.Seen) {
			p.ID, p.Seen = old.ID, old.Seen
			if old.digest == p.digest {
				p.shown = old.shown
			}
		}
	}
}
