package feed

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/uuid"
)

// The IDs that this file derives are forever: a change to any of them shows
// every old post again to every subscriber.

// idState is what a repairer keeps about IDs.
type idState struct {
	planned []string       // each item's ID, if planIDs had work to do
	count   map[string]int // scratch
	urns    strings.Builder
}

// explicitID returns an ID field as it is written, or "" if it is blank.
func explicitID(id string) string {
	if id = chars.Clean(id); chars.IsBlank(id) {
		return ""
	}
	return id
}

// feedIRI returns the ID of a channel or a source as an IRI.
func feedIRI(id string) string {
	if uri.IsIRI(id) {
		return id
	}
	return uuid.New(uuid.URL, id).URN()
}

// channelIRI returns the ID of a repaired channel.
func channelIRI(c *Channel) string { return feedIRI(cmp.Or(c.ID, c.Link, c.Self)) }

// idSpace returns the namespace of the UUIDs of a repaired channel's items.
func idSpace(c *Channel) uuid.UUID { return uuid.New(uuid.URL, channelIRI(c)) }

// iri returns an item's ID as an IRI.
func (r *repairer) iri(id string) string {
	if uri.IsIRI(id) {
		return id
	}
	// The URNs of a document are cut from one string, to spare an allocation each.
	const size = len("urn:uuid:") + 36
	b := &r.ids.urns
	if b.Cap()-b.Len() < size {
		b.Reset()
		b.Grow(size * max(len(r.channel.Items), 64))
	}
	b.Write(uuid.New(r.idSpace, id).Append(append(make([]byte, 0, size), "urn:uuid:"...)))
	return b.String()[b.Len()-size:]
}

// derivedID returns the ID of an item that was given none.
func (r *repairer) derivedID(index int, given *Item) string {
	if index < len(r.ids.planned) {
		return r.ids.planned[index]
	}
	return r.ownID(given)
}

// ownID returns the ID that an item with none has by itself: its link, else
// its first enclosure's URL, else a UUID of what it says.
func (r *repairer) ownID(it *Item) string {
	if link := resolve(r.channelBase, it.Link); link != "" {
		return link
	}
	for _, e := range it.Enclosures {
		if url := resolve(r.channelBase, e.URL); url != "" {
			return url
		}
	}
	return uuid.New(r.idSpace, stamp(it.date()), it.Title, it.Summary.s, it.Content.s, it.Link, it.Image).URN()
}

func stamp(t time.Time) string {
	if !isDate(t) {
		return ""
	}
	return string(appendISO8601(nil, t))
}

// planIDs works out the IDs that depend on the other items, and with all
// set, lists every item's ID even if none does.
//
// Items that have no ID and one link would hide each other. Each gets a UUID
// of that link and of the least that tells it from the others, so that as few
// edits as possible change it.
func (r *repairer) planIDs(items []Item, all bool) {
	derived := func(i int) bool { return explicitID(items[i].ID) == "" }
	for i := 0; i < len(items) && !all; i++ {
		// Most IDs are seen to be there from their first byte.
		id := items[i].ID
		all = (id == "" || id[0] <= ' ' || id[0] > '~') && derived(i)
	}
	if !all {
		return
	}
	ids := r.ids.planned[:0]
	for i := range items {
		id := explicitID(items[i].ID)
		if id == "" {
			id = r.ownID(&items[i])
		}
		ids = append(ids, id)
	}
	r.ids.planned = ids

	count := r.ids.tally(ids)
	if len(count) == len(ids) {
		return
	}

	var shared []int
	firstWith := map[string]int{}
	for i, id := range ids {
		if count[id] == 1 {
			continue
		}
		r.itemIndex = i
		if derived(i) {
			shared = append(shared, i)
			r.note(Warning, "shared-link", "ID", "it has no ID and shares %s with another item, so its ID is made from its date, and may change; give items real IDs", id)
		} else if first, seen := firstWith[id]; seen {
			r.note(Error, "duplicate-id", "ID", "%s is also the ID of Items["+strconv.Itoa(first)+"], so readers will show only one of them", id)
		} else {
			firstWith[id] = i
		}
	}
	r.itemIndex = -1

	own := slices.Clone(ids)
	for _, marks := range []func(*Item) []string{
		func(it *Item) []string { return []string{stamp(it.Published)} },
		func(it *Item) []string { return []string{stamp(it.Published), it.Title} },
		func(it *Item) []string {
			marks := []string{stamp(it.Published), it.Title, it.Summary.s, it.Content.s}
			for _, e := range it.Enclosures {
				marks = append(marks, e.URL)
			}
			return marks
		},
	} {
		for _, i := range shared {
			ids[i] = uuid.New(uuid.URL, append([]string{own[i]}, marks(&items[i])...)...).URN()
		}
		count = r.ids.tally(ids)
		shared = slices.DeleteFunc(shared, func(i int) bool { return count[ids[i]] == 1 })
	}
	clear(count)
	for _, i := range shared { // alike in all that they say
		count[ids[i]]++
		if n := count[ids[i]]; n > 1 {
			ids[i] = uuid.New(uuid.URL, ids[i], strconv.Itoa(n)).URN()
		}
	}
}

// tally returns how often each ID occurs. The map is reused by the next call.
func (s *idState) tally(ids []string) map[string]int {
	if s.count == nil {
		s.count = map[string]int{}
	}
	clear(s.count)
	for _, id := range ids {
		s.count[id]++
	}
	return s.count
}
