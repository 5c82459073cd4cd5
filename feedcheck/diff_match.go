package feedcheck

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
)

// An entry is an item of one version of a feed, with the values that it is matched by.
type entry struct {
	*feed.Item
	ID        string    // without the white space around it, which readers ignore
	title     string    // with white space collapsed; for an untitled item, the start of its text
	date      time.Time // in UTC and whole seconds, which every format can hold
	file      string    // the URL of the first enclosure
	recording string    // the URL of the first enclosure that is not a picture
	ownLink   bool      // its link is to a page within the feed's site
	match     *entry    // the same item in the other version, or nil

	// knownByText is true if it has no ID, no recording and no link of its own.
	knownByText bool

	relativeLink string // the link as it was written, if the reader had to resolve it
}

func entriesOf(res *feedread.Result) []*entry {
	c, relative := res.Channel, map[string]string{}
	for _, p := range res.Problems {
		if p.Code == codes.RelativeURL {
			relative[p.Path] = p.Value
		}
	}
	entries := make([]*entry, 0, len(c.Items))
	siteHost, sitePath := uri.Host(c.Link), pathOf(c.Link)
	linkUses := map[string]int{}
	for i := range c.Items {
		linkUses[c.Items[i].Link]++
	}
	for i := range c.Items {
		it := &c.Items[i]
		e := &entry{Item: it, ID: strings.TrimSpace(it.ID), title: chars.OneLine(it.Title)}
		e.date = firstDate(it).UTC().Truncate(time.Second)
		e.relativeLink = relative[fieldpath.Item(i, "Link")]
		host, path := uri.Host(it.Link), pathOf(it.Link)
		onSite := host == siteHost || host == "" || siteHost == ""
		e.ownLink = onSite && path != "" && path != sitePath
		if e.title == "" {
			text := cmp.Or(it.Summary.Plain(), it.Content.Plain())
			e.title = fmt.Sprintf("%.80s", chars.OneLine(text))
		}
		for _, file := range it.Enclosures {
			e.file = cmp.Or(e.file, file.URL)
			if isRecording(file) {
				e.recording = cmp.Or(e.recording, file.URL)
			}
		}
		e.knownByText = e.ID == "" && e.recording == "" && (it.Link == "" || linkUses[it.Link] > 1)
		if e.identity() != "" { // readers show nothing for a blank item
			entries = append(entries, e)
		}
	}
	return entries
}

// label returns what a person would know the item by.
func (e *entry) label() string { return cmp.Or(e.title, e.Link, e.ID, e.file) }

// identity returns what a feed reader knows the item by.
func (e *entry) identity() string { return cmp.Or(e.ID, e.Link, e.file, e.title) }

func (e *entry) isMatched() bool { return e.match != nil }

// A key is some of an entry's values. The zero key matches nothing.
type key struct {
	id, url, title string
	date           time.Time
}

func idKey(e *entry) key       { return key{id: e.ID} }
func identityKey(e *entry) key { return key{id: e.identity()} }
func linkKey(e *entry) key     { return key{url: e.Link} }
func fileKey(e *entry) key     { return key{url: e.file} }
func titleKey(e *entry) key    { return key{title: e.title} }

func wholeKey(e *entry) key { return key{e.identity(), cmp.Or(e.file, e.Link), e.title, e.date} }

func contentKey(e *entry) key {
	return key{url: cmp.Or(e.file, e.Link), title: e.title, date: e.date}
}

func idAndTitleKey(e *entry) key { return keyIf(e.ID != "", key{id: e.ID, title: e.title}) }

func titleAndDateKey(e *entry) key {
	return keyIf(e.title != "" && !e.date.IsZero(), key{title: e.title, date: e.date})
}

// pathKey is the part of a link that usually survives a move to another host.
func pathKey(e *entry) key { return key{url: pathOf(e.Link)} }

// matchRules are tried in order, from the strongest evidence to the weakest.
var matchRules = []struct {
	key func(*entry) key

	// If likely is set, the key alone is weak evidence: every episode may link
	// to the home page, and every weekly post may have the same title. Then
	// only one item in each version may have the key, and likely must agree,
	// unless the rule pairs too many items for that to be chance.
	likely func(a, b *entry) bool
}{
	{key: wholeKey},
	{key: idAndTitleKey, likely: closeDates},
	{key: linkKey, likely: ownLinks},
	{key: fileKey, likely: ownFiles},
	{key: titleAndDateKey},
	{key: idKey},
	{key: identityKey, likely: func(_, _ *entry) bool { return true }},
	{key: pathKey, likely: similar},
	{key: titleKey, likely: closeDates},
}

func keyIf(ok bool, k key) key {
	if !ok {
		return key{}
	}
	return k
}

// closeDates allows for a date that is missing or is in the wrong time zone.
func closeDates(a, b *entry) bool {
	return a.date.IsZero() || b.date.IsZero() || a.date.Sub(b.date).Abs() <= 14*time.Hour
}

func similar(a, b *entry) bool { return a.title == b.title || closeDates(a, b) }

// ownLinks needs more evidence for a link to the site itself or to another
// site, which a later post may have too.
func ownLinks(a, b *entry) bool { return (a.ownLink && b.ownLink) || similar(a, b) }

// ownFiles needs more evidence for a picture, which may illustrate a later post too.
func ownFiles(a, b *entry) bool { return a.file == a.recording || similar(a, b) }

// pathOf returns what follows the host of a link, without slashes at its ends.
func pathOf(link string) string {
	_, path := uri.CutOrigin(link)
	return strings.Trim(path, "/")
}

// match pairs the entries that are the same item.
func match(olds, news []*entry) {
	for _, rule := range matchRules {
		type group struct{ olds, news []*entry }
		groups := map[key]*group{} // only for the keys that are still needed
		for _, e := range olds {
			if k := rule.key(e); !e.isMatched() && k != (key{}) {
				groups[k] = new(group)
			}
		}
		for _, e := range olds {
			if g := groups[rule.key(e)]; g != nil {
				g.olds = append(g.olds, e)
			}
		}
		for _, e := range news {
			if g := groups[rule.key(e)]; g != nil {
				g.news = append(g.news, e)
			}
		}
		if rule.likely != nil {
			maps.DeleteFunc(groups, func(_ key, g *group) bool {
				return len(g.olds) != 1 || len(g.news) != 1 || g.news[0].isMatched()
			})
		}
		pairsMost := len(groups) > max(1, min(len(olds), len(news))/2)
		for _, g := range groups {
			if rule.likely != nil && !pairsMost && !rule.likely(g.olds[0], g.news[0]) {
				continue
			}
			as := slices.DeleteFunc(g.olds, (*entry).isMatched)
			bs := slices.DeleteFunc(g.news, (*entry).isMatched)
			for i := range min(len(as), len(bs)) {
				as[i].match, bs[i].match = bs[i], as[i]
			}
		}
	}
}
