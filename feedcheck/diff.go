package feedcheck

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/problems"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/podcast"
)

// A Difference is what subscribers will see when one version of a feed
// replaces another. Its JSON is what "feed diff --json" prints.
type Difference struct {
	Matched int      `json:"matched"`  // items in both versions
	Added   int      `json:"added"`    // new items
	FellOff int      `json:"fell_off"` // old items that fell off the end, as is normal
	Changes []Change `json:"changes"`

	strict bool
}

// A Change is one difference that is not part of normal publishing.
type Change struct {
	// Severity is Error if subscribers will see a duplicate or lose an item, or
	// directories another show. Otherwise it is Warning.
	Severity feed.Severity `json:"severity"`

	// Code names the kind of change, such as "id-changed". See docs/problems.md.
	Code string `json:"code"`

	Title string `json:"title"` // of the item or feed; an untitled item gives its text

	// The two values. For a change in the number of items, they are the numbers.
	// A URL has "…" for what may be a token from the feed's own address.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
}

// String returns the change on one line.
func (c Change) String() string {
	return fmt.Sprintf("%s: %q, from %q to %q", c.Code, c.Title, c.Old, c.New)
}

// Err returns an error that lists the changes that are errors, and with
// [Options.Strict] those that are warnings. It returns nil if there are none.
func (d *Difference) Err() error {
	var lines []string
	for _, c := range d.Changes {
		if c.Severity == feed.Error || d.strict {
			lines = append(lines, c.String())
		}
	}
	return listError("subscribers would notice the change", lines)
}

// Diff compares two versions of a feed, which may be in different formats.
// It matches items by their link, their enclosure, or their title and date,
// so it can tell an item whose ID has changed from a new one.
//
// A show is identified as by [podcast.GUIDOf], so for one that has no self
// link, set the channel's Self to the address that it is served at.
func Diff(before, after *feedread.Result) *Difference { return DiffWith(before, after, nil) }

// DiffWith is like [Diff], with the Strict and Ignore of opts.
func DiffWith(before, after *feedread.Result, opts *Options) *Difference {
	opts = opts.withDefaults()
	d := &Difference{Changes: []Change{}, strict: opts.Strict}
	olds, news := entriesOf(before), entriesOf(after)
	match(olds, news)

	cutOff := problems.CutOff(after.Problems) != nil
	fellOff := fallenOff(olds, news)
	for _, old := range olds {
		switch {
		case old.isMatched():
			d.Matched++
			d.compare(old, old.match)
		case fellOff[old] && !cutOff:
			d.FellOff++
		default:
			d.add(feed.Error, codes.ItemVanished, old.label(), old.identity(), "")
		}
	}
	d.addUnmatched(olds, news)
	d.compareFeeds(before.Channel, after.Channel, olds, news)
	d.Changes = slices.DeleteFunc(d.Changes, func(c Change) bool {
		return slices.Contains(opts.Ignore, c.Code)
	})
	// Relative URLs were resolved against these, and so have a private feed's token.
	redact := uri.Redactor(before.Base, before.Channel.Self, after.Base, after.Channel.Self).Replace
	for i := range d.Changes {
		c := &d.Changes[i]
		c.Title, c.Old, c.New = redact(c.Title), redact(c.Old), redact(c.New)
	}
	return d
}

// compareFeeds lists the changes to the feed as a whole.
func (d *Difference) compareFeeds(before, after *feed.Channel, olds, news []*entry) {
	oldGUID, isShow := podcast.GUIDOf(before)
	// With no address, after is taken to be at the old one, where a derived GUID is the same.
	placed := *after
	placed.Self = cmp.Or(after.Self, before.Self)
	newGUID, _ := podcast.GUIDOf(&placed)
	if isShow && oldGUID != "" && !strings.EqualFold(oldGUID, newGUID) {
		d.add(feed.Error, codes.PodcastGUIDChanged, before.Title, oldGUID, newGUID)
	}

	was, is := fmt.Sprint(len(olds)), fmt.Sprint(len(news))
	lostEpisodes := isShow && countEpisodes(news) < countEpisodes(olds)
	if d.Matched == 0 && len(olds) > 0 && len(news) > 0 {
		d.add(feed.Error, codes.NothingInCommon, before.Title, was, is)
	}
	switch {
	case d.FellOff == 0: // any other loss is listed item by item
	case lostEpisodes:
		d.add(feed.Error, codes.EpisodesLost, before.Title, was, is)
	case len(news) < len(olds):
		d.add(feed.Warning, codes.FeedShrank, before.Title, was, is)
	}
}

func countEpisodes(entries []*entry) (n int) {
	for _, e := range entries {
		if e.recording != "" {
			n++
		}
	}
	return n
}

func (d *Difference) add(s feed.Severity, code, title, was, is string) {
	d.Changes = append(d.Changes, Change{Severity: s, Code: code, Title: title, Old: was, New: is})
}

// compare lists the changes between two versions of one item.
func (d *Difference) compare(was, is *entry) {
	if a, b := identities(was, is); a != b {
		severity := feed.Error
		if was.knownByText && was.title == is.title && was.Link == is.Link {
			severity = feed.Warning // there was no ID to keep, and only some readers prefer one
		}
		d.add(severity, codes.IDChanged, was.label(), a, b)
	}
	if was.recording != "" && len(is.Enclosures) == 0 { // podcast apps skip such an episode
		d.add(feed.Error, codes.EnclosureRemoved, was.label(), was.recording, "")
	} else if !slices.EqualFunc(was.Enclosures, is.Enclosures, sameEnclosure) {
		d.add(feed.Warning, codes.EnclosureChanged, was.label(),
			describeFiles(was.Enclosures), describeFiles(is.Enclosures))
	}
	if was.date != is.date {
		d.add(feed.Warning, codes.DateChanged, was.label(),
			describeDate(was.date), describeDate(is.date))
	}
}

// addUnmatched counts the new items, and lists those that only seem new.
func (d *Difference) addUnmatched(olds, news []*entry) {
	added := slices.DeleteFunc(slices.Clone(news), (*entry).isMatched)
	if len(added) == 0 {
		return
	}
	known := make(map[key]*entry, 2*len(olds))
	for _, e := range olds {
		known[idKey(e)], known[contentKey(e)] = e, e
	}
	delete(known, key{})
	for _, e := range added {
		switch sameID, copyOf := known[idKey(e)], known[contentKey(e)]; {
		case sameID != nil && copyOf == nil && contentKey(sameID) != contentKey(e):
			d.add(feed.Error, codes.IDReused, e.label(), e.ID, e.ID)
		case sameID == nil && copyOf != nil && e.ID != "":
			d.add(feed.Error, codes.IDChanged, e.label(), copyOf.identity(), e.ID)
		default:
			d.Added++
			if e.ID != "" { // two new items may share an ID
				known[idKey(e)] = e
			}
		}
	}
}

// identities returns what readers know each version of an item by.
// The two are equal if readers will see that it is the same item.
func identities(a, b *entry) (string, string) {
	switch {
	case a.ID == "" && b.ID != "" && b.ID == a.relativeLink:
		return "", ""
	case a.recording == "" || b.recording == "":
	case a.ID == "" && b.ID == "" && a.recording != b.recording:
		return a.recording, b.recording // podcast apps use the file's URL when there is no ID
	case cmp.Or(a.ID, a.recording) == cmp.Or(b.ID, b.recording):
		return "", ""
	}
	return a.identity(), b.identity()
}

// fallenOff returns the old items that may be gone only because the feed has
// moved on: those after the last one that remains, and those older than
// everything in the new version. Each test alone would be wrong for some feeds,
// such as those with a pinned post or with no dates.
func fallenOff(olds, news []*entry) map[*entry]bool {
	var oldest time.Time
	for _, e := range news {
		if !e.date.IsZero() && (oldest.IsZero() || e.date.Before(oldest)) {
			oldest = e.date
		}
	}
	fallen := map[*entry]bool{}
	isAtEnd := slices.ContainsFunc(olds, (*entry).isMatched) // otherwise position tells nothing
	for _, e := range oldestFirst(olds) {
		isAtEnd = isAtEnd && !e.isMatched()
		isOlder := !e.date.IsZero() && e.date.Before(oldest)
		fallen[e] = isAtEnd || isOlder
	}
	return fallen
}

// oldestFirst iterates over entries backward, unless their dates mostly increase.
func oldestFirst(entries []*entry) iter.Seq2[int, *entry] {
	rising := 0
	for i := 1; i < len(entries); i++ {
		rising += entries[i].date.Compare(entries[i-1].date)
	}
	if rising > 0 {
		return slices.All(entries)
	}
	return slices.Backward(entries)
}

// sameEnclosure ignores a size or type that only one version gives, since
// formats differ in what they require.
func sameEnclosure(a, b feed.Enclosure) bool {
	return a.URL == b.URL &&
		(a.Size == b.Size || a.Size == 0 || b.Size == 0) &&
		(strings.EqualFold(a.Type, b.Type) || a.Type == "" || b.Type == "")
}

func describeFiles(files []feed.Enclosure) string {
	list := make([]string, len(files))
	for i, e := range files {
		list[i] = fmt.Sprintf("%s (%s, %d bytes)", e.URL, cmp.Or(e.Type, "no type"), e.Size)
	}
	return strings.Join(list, ", ")
}

func describeDate(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return feed.FormatISO8601(t)
}
