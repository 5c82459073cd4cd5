package feed

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/valid"
)

// Check lists what encoding the channel in format f would refuse, repair or
// leave out, likely mistakes, and what its extensions find. The channel's
// own problems come first, then each item's. At most 5,000 of one kind are listed.
//
// A repair that loses nothing, such as resolving a relative link, is only an
// [Info]. So a test can require that no problem is more severe than that.
//
// It takes the same steps as the encoder, so the two cannot disagree. Like the
// encoder it reads no clock.
func (c *Channel) Check(f Format) []Problem {
	if err := checkCall(c, f); err != nil {
		message := strings.TrimPrefix(err.Error(), "feed: ")
		return []Problem{{Severity: Error, Code: codes.BadCall, Message: message}}
	}
	c = withReplacedIDs(c, f)
	d := Encoder{Format: f}.newDocument()
	defer d.free()
	s := &d.pipeline
	s.report = newCheckReport()
	s.open(c, "", time.Time{})
	whole := checker{s.report.onChannel(), f}
	whole.channel(&s.channel)
	whole.newFeedURL(s.channel.self(), &s.extras)
	whole.channelCarried(&s.channel, &s.extras)

	d.out.begin(&s.head, &s.extras)
	size, b := 0, d.out.buffer()
	for i := range c.Items {
		it := s.repair(i, &c.Items[i])
		k := checker{s.report.onItem(i), f}
		k.item(it)
		k.itemID(&c.Items[i], &s.ids)
		k.itemCarried(it, &s.extras)
		s.complete(i, it)
		d.out.item(it, s.urls, &s.extras)
		size, *b = size+len(*b), (*b)[:0]
	}
	size += len(*b)
	if size > codes.MaxFeedSize {
		whole.note(Warning, codes.TooLarge, "Items", codes.TooLargeMessage(size))
	}

	byItem := func(a, b Problem) int {
		i, _ := fieldpath.Split(a.Path)
		j, _ := fieldpath.Split(b.Path)
		return cmp.Compare(i, j)
	}
	problems := s.report.all()
	if !slices.IsSortedFunc(problems, byItem) {
		slices.SortStableFunc(problems, byItem)
	}
	return slices.Compact(problems)
}

// A checker reports likely mistakes at one place of a repaired channel, and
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
	k.text("Title", Plain(c.Title))
	k.text("Description", c.Description)
	k.url("Link", c.Link)
	k.id(c.ID, c.Extensions)
	switch {
	case c.self() != "":
	case len(c.hubs()) > 0:
		k.note(Warning, codes.NoSelf, "Self", "hubs know a feed by its own address, "+
			"so no reader can subscribe to them until Self is set")
	default:
		k.note(Info, codes.NoSelf, "Self", "the feed does not give its own address; "+
			"set Self, unless a Handler serves it from the host of Link")
	}
	k.keys(c)
	// Many programs round one of the dates, or read the clock for the channel's first.
	newest := newestDate(time.Time{}, c.Items)
	if !c.Updated.IsZero() && newest.Sub(c.Updated) > time.Minute {
		k.note(Warning, codes.DateOrder, "Updated", "%s is older than the newest item, so some "+
			"readers see no change; move it forward, or leave it unset", FormatISO8601(c.Updated))
	}
	hasImage := func(it Item) bool { return it.Image != "" }
	if k.format == RSS1 && (len(c.hubs()) > 0 || slices.ContainsFunc(c.Items, hasImage)) {
		k.note(Info, codes.RDFLiteral, "Self",
			"valid RSS 1.0 can hold hubs, the self link and thumbnails only inside an XML "+
				"literal, where few readers look; offer RSS 2.0 or Atom as well")
	}
	if k.format == RSS1 && len(c.Items) == 0 {
		k.note(Warning, codes.Empty, "Items", "there are no items, and RSS 1.0 requires one, "+
			"so strict readers refuse the feed; add one, or use another format")
	}
	isOddLogo := slices.Contains([]string{".svg", ".webp", ".avif"}, uri.Ext(c.Logo))
	if k.format == RSS2 && isOddLogo {
		k.note(Warning, codes.OddImage, "Logo", "RSS 2.0 allows only GIF, JPEG and PNG, "+
			"so some readers will not show it; use one of those")
	}
}

func (k checker) item(it *Item) {
	k.text("Title", Plain(it.Title))
	k.text("Summary", it.Summary)
	k.text("Content", it.Content)
	k.url("Link", it.Link)
	k.id(it.ID, it.Extensions)
	for i, e := range it.Enclosures {
		k.in("Enclosures", i).enclosure(e)
	}
	if !it.edited().IsZero() && it.Updated.Before(it.Published) {
		k.note(Warning, codes.DateOrder, "Updated",
			"it is before Published, and some readers sort by it; correct one of the two")
	}
	if k.format == RSS2 && it.Source.Self == "" && it.Source.Link != "" {
		k.note(Info, codes.Missing, "Source.Self",
			"this format needs the address of the source's feed, so that of its site is used")
	}
}

func (k checker) enclosure(e Enclosure) {
	k.url("URL", e.URL)
	// A fragment such as #t=60 is a place in the recording.
	if file, fragment, ok := strings.Cut(e.URL, "#"); ok && !strings.Contains(fragment, "=") {
		k.note(Warning, codes.EnclosureFragment, "URL", "it has a #, so apps ask for %s; "+
			"if that is a part of the file's name, write it as %23", file)
	}
	if mediatype.IsTooSmall(e.Type, e.Size, e.Duration) {
		k.note(Warning, codes.OddSize, "Size", "%s bytes cannot hold a recording of "+
			e.Duration.String()+", so apps misjudge the download; give the file's size in bytes",
			strconv.FormatInt(e.Size, 10))
	}
}

// itemID reports a derived ID that is likely to change.
func (k checker) itemID(given *Item, ids *itemIDs) {
	if explicitID(given.ID) != "" {
		return
	}
	if url := ids.urlOf(given); url == "" {
		k.note(Warning, codes.NoID, "ID", "it has no ID and no link, so its ID is made from its "+
			"text, and any edit shows it again; give it a real ID")
	} else if isSigned(url) {
		k.note(Warning, codes.UnstableID, "ID", "it has no ID, and the URL that is used instead "+
			"has a signature or an expiry time, so the item is shown and downloaded again "+
			"whenever that changes; give it a real ID")
	}
}

// id checks the ID that is written: the given one, unless an extension replaces it.
func (k checker) id(id string, extensions []Extension) {
	own := replacedID(extensions, k.format)
	if own != "" && k.format.needsIRI() && !uri.IsIRI(own) {
		k.note(Warning, codes.BadID, "ID", "%s is not an IRI, so validators refuse it; "+
			"keep it if it has been published, and give new items a URL or a tag: URI", own)
	}
	id = cmp.Or(own, id)
	hasRules := strings.HasPrefix(id, "tag:") || strings.HasPrefix(id, "urn:uuid:")
	if k.format.needsIRI() && hasRules && valid.SchemeFault(id) != "" && uri.IsIRI(id) {
		k.note(Warning, codes.OddID, "ID", "%s breaks the rules of its scheme; it is kept, "+
			"and readers accept it, but validators will not; see TagURI", id)
	}
}

// jsonString matches a string in valid JSON, with the colon that makes it a name.
var jsonString = lazy.Regexp(`"(?:[^"\\]|\\.)*"(\s*:)?`)

// hasDottedName reports whether any name in a JSON value has a dot.
func hasDottedName(value []byte) bool {
	return slices.ContainsFunc(jsonString().FindAll(value, -1), func(s []byte) bool {
		return bytes.HasSuffix(s, []byte(":")) && bytes.Contains(s, []byte("."))
	})
}
