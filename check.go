package feed

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed/internal/uri"
)

// Check lists what encoding the channel in format f would refuse, repair or
// leave out, what is doubtful, and what its extensions find. The channel's
// own problems come first, then each item's.
//
// It runs the encoder itself, so the two cannot disagree. Like the encoder
// it reads no clock.
func (c *Channel) Check(f Format) []Problem {
	d, err := Encoder{Format: f, Compact: true}.newDocument(c)
	if err != nil {
		return []Problem{{Severity: Error, Code: "bad-call", Message: strings.TrimPrefix(err.Error(), "feed: ")}}
	}
	defer d.free()
	d.checking, d.kept = true, map[string][]int{}
	d.begin(c, "", time.Time{})
	slices.SortStableFunc(d.found, func(a, b Problem) int { return cmp.Compare(itemOf(a.Path), itemOf(b.Path)) })
	return slices.Compact(d.found)
}

// itemOf returns the index of the item that a path lies in, or -1.
func itemOf(path string) int {
	rest, ok := strings.CutPrefix(path, "Items[")
	if !ok {
		return -1
	}
	index, _, _ := strings.Cut(rest, "]")
	n, _ := strconv.Atoi(index)
	return n
}

// checkChannel notes what is doubtful in the repaired channel, or will not be carried.
func (r *repairer) checkChannel() {
	c := &r.channel
	r.doubtPlain("Title", Plain(c.Title))
	r.doubtPlain("Description", c.Description)
	r.doubtURL("Link", c.Link)
	r.doubtID(c.ID)
	if c.Link == "" && c.Self != "" && r.format != Atom && r.format != JSON {
		r.note(Warning, "missing", "Link", "this format needs a link to the site, so Self stands in")
	}
	switch {
	case c.Self != "":
	case len(c.Hubs) > 0:
		r.note(Warning, "no-self", "Self", "hubs know a feed by its own address, so no reader can subscribe to them until Self is set")
	default:
		r.note(Info, "no-self", "Self", "the feed does not give its own address; set Self, unless a Handler serves it from the host of Link")
	}
	if r.format == RSS1 && len(c.Items) == 0 {
		r.note(Warning, "empty", "Items", "RSS 1.0 wants at least one item; the feed is written without")
	}
	if t := mediaTypeOf(c.Logo); r.format == RSS2 && (t == "image/svg+xml" || t == "image/webp" || t == "image/avif") {
		r.note(Warning, "odd-image", "Logo", "RSS 2.0 allows only GIF, JPEG and PNG; it is kept, but some readers will not show it")
	}
	r.checkChannelCarried()
}

// checkItem notes what is doubtful in the repaired item, or will not be carried.
func (r *repairer) checkItem() {
	it := &r.item
	r.doubtPlain("Title", Plain(it.Title))
	r.doubtPlain("Summary", it.Summary)
	r.doubtPlain("Content", it.Content)
	r.doubtURL("Link", it.Link)
	r.doubtID(it.ID)
	for i, e := range it.Enclosures {
		r.doubtURL(r.indexed("Enclosures", i, "URL"), e.URL)
	}
	if !it.edited().IsZero() && it.Updated.Before(it.Published) {
		r.note(Warning, "date-order", "Updated", "it is before Published, and some readers sort by it")
	}
	if explicitID(r.channel.Items[r.itemIndex].ID) == "" && it.Link == "" && len(it.Enclosures) == 0 {
		r.note(Warning, "no-id", "ID", "it has no ID and no link, so its ID is made from its text, and any edit shows it again; give it a real ID")
	}
	if r.format == RSS2 && it.Source.Self == "" && it.Source.Link != "" {
		r.note(Warning, "missing", "Source.Self", "this format needs the address of the source's feed, so that of its site stands in")
	}
	r.checkItemCarried()
}

// looksLikeHTML matches an end tag or a reference. A start tag alone proves
// little: plain text speaks of <div> and Vec<T>.
var looksLikeHTML = regexp.MustCompile(`</[a-zA-Z][a-zA-Z0-9]*>|<br ?/?>|&(amp|lt|gt|quot|nbsp|#[0-9]+);`)

func (r *repairer) doubtPlain(field string, t Text) {
	if !t.html && strings.ContainsAny(t.s, "<&") {
		if found := looksLikeHTML.FindString(t.s); found != "" {
			r.note(Warning, "markup-in-text", field, "it is plain text but looks like HTML, so readers will see %s as it stands", found)
		}
	}
}

func (r *repairer) doubtURL(field, url string) {
	if url != "" && !uri.IsWeb(url) {
		r.note(Warning, "not-web", field, "%s is not an http or https address, so many readers will not open it", url)
	}
}

// soundID matches an IRI that keeps the rules of its own scheme, for the two
// schemes that validators look into.
var soundID = regexp.MustCompile(`^(tag:([\w.+-]+@)?[a-z0-9.-]+,\d{4}(-\d\d){0,2}:.*|(?i:urn:uuid:[[:xdigit:]]{8}(-[[:xdigit:]]{4}){4}[[:xdigit:]]{8}))$`)

func (r *repairer) doubtID(id string) {
	if r.format.needsIRI() && (strings.HasPrefix(id, "tag:") || strings.HasPrefix(id, "urn:uuid:")) && !soundID.MatchString(id) && uri.IsIRI(id) {
		r.note(Warning, "odd-id", "ID", "%s breaks the rules of its scheme; it is kept, and readers take it, but validators will not; see TagURI", id)
	}
}

// jsonString matches a string in valid JSON, with the colon that makes it a name.
var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"(\s*:)?`)

func (r *repairer) doubtMember(m Member) {
	for _, s := range jsonString.FindAllString(string(m.Value), -1) {
		if strings.HasSuffix(s, ":") && strings.Contains(s, ".") {
			r.note(Warning, "dotted-name", "", "a name inside the member %s has a dot, which JSON Feed forbids; it is kept", m.Name)
			return
		}
	}
}
