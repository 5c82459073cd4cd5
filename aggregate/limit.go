package aggregate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
)

// The limits on one item, in bytes.
const (
	maxText     = 1 << 20   // a summary or a content
	maxString   = 4 << 10   // a title, a name or any other short text
	maxURL      = 8 << 10   // a URL or an ID
	maxList     = 16 << 10  // the authors, categories, enclosures or links, as written
	maxElements = 128 << 10 // the elements of modules, as written
)

// The limits on many items.
const (
	maxSourceItems = 1000      // a higher Config.Limit raises it
	maxAllSources  = 128 << 20 // the items of all sources, in equal shares
	maxSourceBytes = 16 << 20  // the largest share
	minSourceBytes = 4 << 20   // the smallest share,
	minArchive     = 256 << 10 // and what that may take when compressed
	maxMergedText  = 32 << 20  // the summaries and contents of the merged feed, as written
)

// A quota is how much is kept of one source. Its JSON is part of the stored format.
type quota struct {
	Items      int `json:"items"`
	Bytes      int `json:"bytes"`
	Compressed int `json:"compressed"`
}

func (a *Aggregator) quota() quota {
	share := maxAllSources / len(a.sources)
	return quota{
		Items:      max(maxSourceItems, a.config.Limit),
		Bytes:      min(max(share, minSourceBytes), maxSourceBytes),
		Compressed: max(share, minArchive),
	}
}

// clipExtensions drops the extensions that could never fit, before anything copies them.
func clipExtensions(c *feed.Channel, rep report) {
	const most = maxElements / tagSize
	c.Extensions = c.Extensions[:min(len(c.Extensions), most)]
	for i := range c.Items {
		if it := &c.Items[i]; len(it.Extensions) > most {
			rep.add(codes.OverLimit, "element", len(it.Extensions)-most)
			it.Extensions = it.Extensions[:most]
		}
	}
}

// selectItems returns a copy of a channel with only the fields that merging uses, and only
// the newest n items, in their given order. The reader has bounded what repairing it can take.
func selectItems(given *feed.Channel, n int, rep report) *feed.Channel {
	c := &feed.Channel{
		ID: given.ID, Title: given.Title, Link: given.Link, Self: given.Self,
		Language: given.Language, Extensions: given.Extensions,
		Authors: fit(given.Authors, maxList, personSize, rep, "author"),
	}
	items := given.Items
	kept := newestFirst(len(items), func(i int) int64 {
		return cmp.Or(items[i].Published, items[i].Updated).Unix()
	})[:min(n, len(items))]
	rep.add(codes.TooManyItems, "item", len(items)-len(kept))
	slices.Sort(kept)
	for _, i := range kept {
		it := items[i]
		it.Summary, it.Content = rep.text(it.Summary), rep.text(it.Content)
		c.Items = append(c.Items, it)
	}
	return c
}

// newestFirst returns the numbers below n, by falling date. Equal dates keep their order.
func newestFirst(n int, date func(int) int64) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(date(j), date(i)), i-j) })
	return order
}

// writtenSize estimates the bytes that a format needs for the strings. A
// character that XML escapes may be escaped twice, as in "&amp;amp;".
func writtenSize(texts ...string) (size int) {
	for _, s := range texts {
		size += len(s)
		for _, special := range [...]string{"&", "<", ">", `"`, "'", "\n"} {
			size += 8 * strings.Count(s, special)
		}
	}
	return size
}

// tagSize is allowed for the markup around an element or an entry of a list.
const tagSize = 64

func personSize(p feed.Person) int       { return tagSize + writtenSize(p.Name, p.Email, p.URL) }
func categorySize(c feed.Category) int   { return tagSize + writtenSize(c.Term, c.Scheme, c.Label) }
func enclosureSize(e feed.Enclosure) int { return tagSize + writtenSize(e.URL, e.Type, e.Title) }

func linkSize(l feed.Link) int { return tagSize + writtenSize(l.Rel, l.URL, l.Type, l.Title) }

// elementSize estimates the bytes that an element needs, if it may hold a URL
// that is relative to one of base bytes. It stops counting at maxElements.
func elementSize(el feed.Element, base int) int {
	size := tagSize + base + len(el.Space.Prefix) + len(el.Space.URI) + len(el.Name)
	size += writtenSize(el.Text)
	for _, a := range el.Attrs {
		size += tagSize + writtenSize(a.Space.Prefix, a.Space.URI, a.Name, a.Value)
	}
	for i := 0; i < len(el.Children) && size <= maxElements; i++ {
		size += elementSize(el.Children[i], base)
	}
	return size
}

// fit returns a new list of the entries that fit in room, and reports the others.
func fit[T any](list []T, room int, size func(T) int, rep report, what string) (kept []T) {
	for _, v := range list {
		if n := size(v); n <= room {
			kept, room = append(kept, v), room-n
		}
	}
	rep.add(codes.OverLimit, what, len(list)-len(kept))
	return kept
}

// truncate cuts a string to maxString.
func truncate(s string) string {
	if len(s) > maxString {
		return strings.ToValidUTF8(s[:maxString-len("…")], "") + "…"
	}
	return s
}
