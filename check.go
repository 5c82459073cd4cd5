package feed

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/htmlscan"
	"github.com/feed/feed/internal/uri"
)

// Check lists what encoding the channel in format f would refuse, repair or
// leave out, what is doubtful, and what its extensions find. The channel's
// own problems come first, then each item's.
//
// It takes the same steps as the encoder, so the two cannot disagree. Like the
// encoder it reads no clock.
func (c *Channel) Check(f Format) []Problem {
	if err := checkCall(c, f); err != nil {
		return []Problem{{Severity: Error, Code: "bad-call", Message: strings.TrimPrefix(err.Error(), "feed: ")}}
	}
	s := &source{format: f, report: newCheckReport()}
	s.open(c, "", time.Time{})
	k := checker{s.report.onChannel(), f}
	k.channel(&s.channel)
	k.channelCarried(&s.channel)
	for i := range c.Items {
		it := s.repair(i, &c.Items[i])
		k.place = s.report.onItem(i)
		k.item(it, &c.Items[i])
		k.itemCarried(it, &s.extras)
		s.complete(i, it)
	}

	byItem := func(a, b Problem) int {
		i, _ := fieldpath.Split(a.Path)
		j, _ := fieldpath.Split(b.Path)
		return cmp.Compare(i, j)
	}
	if !slices.IsSortedFunc(s.report.problems, byItem) {
		slices.SortStableFunc(s.report.problems, byItem)
	}
	return slices.Compact(s.report.problems)
}

// A checker reports what is doubtful at one place of a repaired channel, and
// what a format cannot carry there.
type checker struct {
	place
	format Format
}

// in returns the checker for an element of a repaired list.
func (k checker) in(list string, index int) checker {
	return checker{k.inRepaired(list, index), k.format}
}

func (k checker) channel(c *Channel) {
	k.plain("Title", Plain(c.Title))
	k.plain("Description", c.Description)
	k.url("Link", c.Link)
	k.id(c.ID)
	switch {
	case c.self() != "":
	case len(c.hubs()) > 0:
		k.note(Warning, "no-self", "Self",
			"hubs know a feed by its own address, so no reader can subscribe to them until Self is set")
	default:
		k.note(Info, "no-self", "Self",
			"the feed does not give its own address; set Self, unless a Handler serves it from the host of Link")
	}
	if k.format == RSS1 && len(c.Items) == 0 {
		k.note(Warning, "empty", "Items", "RSS 1.0 needs at least one item; the feed is written without any")
	}
	if t := mediaTypeOf(c.Logo); k.format == RSS2 && (t == "image/svg+xml" || t == "image/webp" || t == "image/avif") {
		k.note(Warning, "odd-image", "Logo",
			"RSS 2.0 allows only GIF, JPEG and PNG; it is kept, but some readers will not show it")
	}
}

func (k checker) item(it, given *Item) {
	k.plain("Title", Plain(it.Title))
	k.plain("Summary", it.Summary)
	k.plain("Content", it.Content)
	k.url("Link", it.Link)
	k.id(it.ID)
	for i, e := range it.Enclosures {
		k.in("Enclosures", i).url("URL", e.URL)
	}
	if !it.edited().IsZero() && it.Updated.Before(it.Published) {
		k.note(Warning, "date-order", "Updated", "it is before Published, and some readers sort by it")
	}
	if explicitID(given.ID) == "" && it.Link == "" && len(it.Enclosures) == 0 {
		k.note(Warning, "no-id", "ID",
			"it has no ID and no link, so its ID is made from its text, and any edit shows it again; give it a real ID")
	}
	if k.format == RSS2 && it.Source.Self == "" && it.Source.Link != "" {
		k.note(Warning, "missing", "Source.Self",
			"this format needs the address of the source's feed, so that of its site is used")
	}
}

func (k checker) plain(field string, t Text) {
	if t.html {
		return
	}
	if found := htmlscan.FindMarkup(t.s); found != "" {
		k.note(Warning, "markup-in-text", field, "it is plain text but looks like HTML, so readers will show %s as it is", found)
	}
}

func (k checker) url(field, url string) {
	if url != "" && !uri.IsWeb(url) {
		k.note(Warning, "not-web", field, "%s is not an http or https address, so many readers will not open it", url)
	}
}

// soundID matches an IRI that keeps the rules of its own scheme, for the two
// schemes that validators look into.
var soundID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(tag:([\w.+-]+@)?[a-z0-9.-]+,\d{4}(-\d\d){0,2}:|` +
		`(?i:urn:uuid:[[:xdigit:]]{8}(-[[:xdigit:]]{4}){4}[[:xdigit:]]{8})$)`)
})

func (k checker) id(id string) {
	hasRules := strings.HasPrefix(id, "tag:") || strings.HasPrefix(id, "urn:uuid:")
	if k.format.needsIRI() && hasRules && !soundID().MatchString(id) && uri.IsIRI(id) {
		k.note(Warning, "odd-id", "ID",
			"%s breaks the rules of its scheme; it is kept, and readers accept it, but validators will not; see TagURI", id)
	}
}

// jsonString matches a string in valid JSON, with the colon that makes it a name.
var jsonString = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"(\s*:)?`) })

// hasDottedName reports whether any name in a JSON value has a dot.
func hasDottedName(value []byte) bool {
	return slices.ContainsFunc(jsonString().FindAll(value, -1), func(s []byte) bool {
		return bytes.HasSuffix(s, []byte(":")) && bytes.Contains(s, []byte("."))
	})
}
