package feed

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/dates"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/uuid"
)

// TagURI returns a tag URI (RFC 4151), an ID that survives a change of address:
// "tag:example.com,2024-03-01:posts/42".
//
// The authority is a domain name or an email address that you held on the
// given day, which is taken in UTC; a domain is put in lower case. Characters
// of specific that a URI cannot hold are percent-encoded, as is "%" itself
// unless it already starts an escape. The first "#" starts a fragment.
func TagURI(authority string, date time.Time, specific string) string {
	domain := strings.LastIndexByte(authority, '@') + 1
	tag := "tag:" + uri.Escape(authority[:domain]+strings.ToLower(authority[domain:])) +
		"," + date.UTC().Format(time.DateOnly) + ":"
	if specific, fragment, ok := strings.Cut(specific, "#"); ok {
		return tag + uri.Escape(specific) + "#" + uri.Escape(fragment)
	}
	return tag + uri.Escape(specific)
}

// The IDs that the rest of this file derives must never change: a new ID
// shows an old post again to every subscriber.

// explicitID returns an ID field as it is written, or "" if it is blank.
func explicitID(id string) string {
	if id = chars.Clean(id); chars.IsBlank(id) {
		return ""
	}
	return id
}

// withPrefix returns an item's ID, which is not blank, as it is written in a
// channel with the given IDPrefix. With a prefix, the result is always an IRI.
// So it depends on no format or address, and is never prefixed twice.
func withPrefix(prefix, id string, arena *chars.Arena) string {
	if prefix == "" || uri.IsIRI(id) {
		return id
	}
	// Every "%" is escaped, or else the keys "a b" and "a%20b" would give one ID.
	key := uri.Escape(strings.ReplaceAll(id, "%", "%25"))
	return feedIRI(arena.String(append(append(make([]byte, 0, 128), prefix...), key...)))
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

// An identity is the addresses of a channel from which IDs are derived.
//
// A URL whose host has an odd hyphen (see [uri.HasOddHyphen]) is valid, but is
// no part of an ID, unless the channel has no other address.
type identity struct {
	home, base string
	isStrict   bool // URLs with an odd hyphen are ignored
}

func identityOf(c *Channel) identity {
	strict := identity{isStrict: true}
	addresses := Channel{Link: strict.usable(c.Link), Self: strict.usable(c.self())}
	if addresses.root() == "" {
		strict.isStrict, addresses = false, *c
	}
	root := addresses.root()
	home := cmp.Or(resolve(root, addresses.Link), resolve(root, addresses.self()))
	return identity{home, addresses.base(), strict.isStrict}
}

// usable returns ref, or "" if no ID may be derived from it.
func (id *identity) usable(ref string) string {
	if id.isStrict && uri.HasOddHyphen(chars.Clean(ref)) {
		return ""
	}
	return ref
}

// urlOf returns the URL that is the ID of an item with none: its link, else
// its first enclosure's. It returns "" if there is no such URL.
func (id *identity) urlOf(it *Item) string {
	url := resolve(id.base, id.usable(it.Link))
	for i := 0; url == "" && i < len(it.Enclosures); i++ {
		url = resolve(id.base, id.usable(it.Enclosures[i].URL))
	}
	return url
}

// itemIDs gives the items of one channel their IDs.
type itemIDs struct {
	identity
	prefix  string    // the channel's IDPrefix
	space   uuid.UUID // the namespace of the items' UUIDs
	list    []string  // each item's ID, if plan had work to do
	iris    []string  // the same, as RSS 1.0 writes them
	count   map[string]int
	strings *chars.Arena
}

// iri returns an item's ID as an IRI.
func (s *itemIDs) iri(id string) string {
	if uri.IsIRI(id) {
		return id
	}
	urn := append(make([]byte, 0, 48), "urn:uuid:"...)
	return s.strings.String(uuid.New(s.space, id).Append(urn))
}

// derive returns the ID of an item that was given none.
func (s *itemIDs) derive(index int, given *Item) string {
	if index < len(s.list) {
		return s.list[index]
	}
	return s.fromFields(given)
}

// fromFields returns the ID of an item with none, whatever the other items are:
// a URL, or else a UUID of its text.
func (s *itemIDs) fromFields(it *Item) string {
	if url := s.urlOf(it); url != "" {
		return url
	}
	date := stamp(it.date())
	return uuid.New(s.space, date, it.Title, it.Summary.s, it.Content.s, it.Link, it.Image).URN()
}

// stamp returns a date as it goes into a derived ID.
func stamp(t time.Time) string {
	if !dates.CanWrite(t) {
		return ""
	}
	return FormatISO8601(t)
}

// plan makes s ready for a repaired channel, and works out the IDs that depend
// on other items. With all set, it lists every item's ID even if none does.
func (s *itemIDs) plan(c *Channel, all bool, rep *report) {
	s.prefix, s.space = c.IDPrefix, idSpace(c)
	for i := 0; i < len(c.Items) && !all; i++ {
		id := c.Items[i].ID
		startsVisibly := id != "" && ' ' < id[0] && id[0] <= '~' // which spares most IDs a scan
		all = !startsVisibly && explicitID(id) == ""
	}
	if !all {
		return
	}
	for i := range c.Items {
		id := explicitID(c.Items[i].ID)
		if id == "" {
			id = s.fromFields(&c.Items[i])
		} else {
			id = withPrefix(s.prefix, id, s.strings)
		}
		s.list = append(s.list, id)
	}
	if s.countIDs(s.list) {
		return
	}

	var shared []int
	firstWith := map[string]int{}
	for i, id := range s.list {
		first, seen := firstWith[id]
		switch at := rep.onItem(i); {
		case s.count[id] == 1:
		case explicitID(c.Items[i].ID) == "":
			shared = append(shared, i)
			if s.urlOf(&c.Items[i]) != "" { // otherwise Check says that it has no ID and no link
				at.note(Warning, codes.SharedLink, "ID", "it has no ID and shares %s with another "+
					"item, so its ID is made from its date, and may change; give items real IDs",
					id)
			}
		case seen:
			at.note(Error, codes.DuplicateID, "ID",
				"%s is also the ID of "+fieldpath.Item(first, "")+
					", so readers will show only one of them; give each its own", id)
		default:
			firstWith[id] = i
		}
	}
	s.separate(c.Items, shared)
}

// separate gives new IDs to the items that have none and share a link, and so
// would hide each other. Each gets a UUID of that link and of the least that
// tells it from the others, so that as few edits as possible change it.
func (s *itemIDs) separate(items []Item, shared []int) {
	ids, first := s.list, slices.Clone(s.list)
	for _, partsOf := range []func(*Item) []string{
		func(it *Item) []string { return []string{stamp(it.Published)} },
		func(it *Item) []string { return []string{stamp(it.Published), it.Title} },
		func(it *Item) []string {
			parts := []string{stamp(it.Published), it.Title, it.Summary.s, it.Content.s}
			for _, e := range it.Enclosures {
				parts = append(parts, e.URL)
			}
			return parts
		},
	} {
		for _, i := range shared {
			ids[i] = uuid.New(uuid.URL, append([]string{first[i]}, partsOf(&items[i])...)...).URN()
		}
		s.countIDs(s.list)
		shared = slices.DeleteFunc(shared, func(i int) bool { return s.count[ids[i]] == 1 })
	}
	clear(s.count)
	for _, i := range shared { // equal in all those fields
		s.count[ids[i]]++
		if n := s.count[ids[i]]; n > 1 {
			ids[i] = uuid.New(uuid.URL, ids[i], strconv.Itoa(n)).URN()
		}
	}
	s.countIDs(ids)
}

// countIDs counts how often each ID occurs, and reports whether they are distinct.
func (s *itemIDs) countIDs(ids []string) bool {
	if s.count == nil {
		s.count = map[string]int{}
	}
	clear(s.count)
	for _, id := range ids {
		s.count[id]++
	}
	return len(s.count) == len(ids)
}

// distinctIRIs returns the listed IDs as IRIs that all differ, as RSS 1.0 needs.
// Items choose theirs before the channel does, since readers remember them.
func (s *itemIDs) distinctIRIs() []string {
	changed := false
	s.iris = s.iris[:0]
	for _, id := range s.list {
		iri := s.iri(id)
		changed = changed || iri != id
		s.iris = append(s.iris, iri)
	}
	if changed {
		s.countIDs(s.iris)
	}
	if len(s.count) == len(s.iris) {
		return s.iris
	}
	seen := map[string]bool{}
	for i, iri := range s.iris {
		if seen[iri] {
			s.iris[i] = s.unique(iri)
		}
		seen[iri] = true
	}
	return s.iris
}

// unique returns iri, with a suffix if it has been counted, and counts it.
func (s *itemIDs) unique(iri string) string {
	if iri == "" {
		return ""
	}
	mark := "#"
	if strings.Contains(iri, "#") {
		mark = "-"
	}
	id := iri
	for s.count[id] != 0 {
		// Below zero, the count is that of the suffixes that have been tried.
		s.count[iri] = min(s.count[iri], -1) - 1
		id = iri + mark + strconv.Itoa(-s.count[iri])
	}
	s.count[id] = 1
	return id
}
