package feed

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmlw"
	"github.com/feed/feed/internal/typed"
)

// extras is what the extensions of a channel or of one item add to it, all of it fit to write.
type extras struct {
	typed.Output // its XML is the elements
	members      []Member
	accepted     int      // how many nodes of the XML are sure to be written
	outdated     outdated // what is left out because its field was edited

	// Whether one of them has a key is asked for every element of the model.
	// The answer is nearly always no, so keys are made only when needed, which
	// saves a sixth of the work on a podcast.
	names    uint64 // a bit for each of their names, by a crude hash
	searches int
	index    map[elementKey]bool // made after many searches, which would be quadratic
}

// An elementKey is equal for two elements, or members, if one replaces the other.
type elementKey struct {
	name, space string
	rel, which  string // for the elements that repeat
}

// reset empties x for the next item.
func (x *extras) reset() {
	x.XML, x.members = x.XML[:0], x.members[:0]
	x.accepted, x.names, x.searches, x.index = 0, 0, 0, nil
}

func nameBit(space, name string) uint64 {
	return 1 << (uint(len(space)+5*len(name)+int(name[0])) % 64)
}

// mayHave is a quick test that must pass for has to be true.
func (x *extras) mayHave(space, name string) bool { return x.names&nameBit(space, name) != 0 }

// has reports whether an extension has replaced what the key stands for.
func (x *extras) has(key *elementKey) bool {
	const many = 32
	switch {
	case !x.mayHave(key.space, key.name):
		return false
	case x.searches < many:
		x.searches++
		isKey := func(m Member) bool { return *key == elementKey{name: m.Name} }
		return slices.ContainsFunc(x.members, isKey) || hasKey(x.XML[:x.accepted], key)
	case x.index == nil:
		x.index = map[elementKey]bool{}
		x.addKeys(x.XML[:x.accepted])
		for _, m := range x.members {
			x.index[elementKey{name: m.Name}] = true
		}
	}
	return x.index[*key]
}

// grouped returns the elements in a Media RSS group, which replace fields as if
// they were outside it.
func grouped(el xmlw.Element) xmlw.Fragment {
	if len(el) > 1 && el[0].Space.URI == ns.Media.URI {
		return xmlw.Fragment(el[1:])
	}
	return nil
}

func hasKey(elements xmlw.Fragment, key *elementKey) bool {
	for el := range elements.Elements() {
		if (el[0].Name == key.name && keyOf(el) == *key) || hasKey(grouped(el), key) {
			return true
		}
	}
	return false
}

// authorKeys has the keys of the elements and members that Authors can become.
var authorKeys = []elementKey{
	{name: "author"}, {name: "authors"}, {name: "managingEditor"},
	{name: "creator", space: ns.DC.URI},
	{name: "author", space: ns.Atom.URI}, {name: "author", space: ns.Atom03.URI},
}

// hasAuthors reports whether an extension has replaced the field Authors.
func (x *extras) hasAuthors() bool {
	return slices.ContainsFunc(authorKeys, func(k elementKey) bool { return x.has(&k) })
}

// hasCredit is like hasAuthors, but also counts the author of an episode.
func (x *extras) hasCredit() bool {
	return x.hasAuthors() || x.has(&elementKey{name: "author", space: ns.ITunes.URI})
}

func (x *extras) addKeys(elements xmlw.Fragment) {
	for el := range elements.Elements() {
		if el[0].Name != "" {
			x.names |= nameBit(el[0].Space.URI, el[0].Name)
		}
		if x.index != nil {
			x.index[keyOf(el)] = true
		}
		if children := grouped(el); children != nil {
			x.addKeys(children)
		}
	}
}

// add adds what the extensions of a channel or an item give in the scope.
func (x *extras) add(list []Extension, s *Scope, at place) {
	var seen []reflect.Type
	for i, e := range list {
		if e == nil {
			continue
		}
		at := at.in("Extensions", i)
		j, hasMembers := e.(JSONExtension)
		_, isMember := e.(Member)
		switch {
		case s.Format == JSON && hasMembers:
			x.addMembers(j.Members(s.detached(e)), at)
		case s.Format == JSON, isMember:
			at.notCarried(s.Format, "", "this extension")
		default:
			start := len(x.XML)
			x.write(e, s, at)
			if at.checking {
				seen = x.noteRepeat(e, seen, x.XML[start:], at)
			}
			x.accept(start, s.Format, false, at)
		}
		if c, ok := e.(Checker); ok && at.checking {
			at.adopt(c.Check(s.detached(e)))
		}
	}
}

// write appends the elements of e.
func (x *extras) write(e Extension, s *Scope, at place) {
	if x.outdated != nil {
		x.XML = at.elements(x.XML, x.outdated.update(e.Elements(s.detached(e))))
	} else if el, ok := e.(Element); ok {
		x.XML = at.element(x.XML, &el, 0)
	} else if write := typed.Elements[reflect.TypeOf(e)]; write != nil {
		x.Scope = s
		write(e, &x.Output)
	} else {
		x.XML = at.elements(x.XML, e.Elements(s.detached(e)))
	}
}

// addShared adds what an extension of the channel gives to every item,
// except where the item has its own.
func (x *extras) addShared(e ItemExtension, s *Scope, at place) {
	start := len(x.XML)
	if write := typed.ItemElements[reflect.TypeOf(e)]; write != nil {
		x.Scope = s
		write(e, &x.Output)
	} else {
		x.XML = at.elements(x.XML, e.ItemElements(s.detached(e)))
	}
	x.accept(start, s.Format, true, at)
}

// accept records the keys of the elements from start on. It drops those that
// the format cannot carry, and defaults for what is there already.
func (x *extras) accept(start int, f Format, isDefault bool, at place) {
	end := start
	if f == RSS2 && !isDefault {
		end = len(x.XML) // none can be dropped
	}
	for el := range x.XML[end:].Elements() {
		switch {
		case isDefault && x.has(new(keyOf(el))):
		case el[0].Space.URI == "" && f != RSS2:
			at.notCarried(f, "", "an element of RSS 2.0, "+el[0].Name)
		default:
			end += copy(x.XML[end:], el)
		}
	}
	x.XML, x.accepted = x.XML[:end], end
	x.addKeys(x.XML[start:])
}

// noteRepeat reports a second extension of one type that writes what the
// first did. Both are written, since only their module knows what may repeat.
// It returns the types seen so far.
func (x *extras) noteRepeat(
	e Extension, seen []reflect.Type, written xmlw.Fragment, at place,
) []reflect.Type {
	t := reflect.TypeOf(e)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == reflect.TypeFor[Element]() {
		return seen
	}
	if !slices.Contains(seen, t) {
		return append(seen, t)
	}
	for el := range written.Elements() {
		if x.has(new(keyOf(el))) {
			at.note(Warning, codes.Repeated, "",
				"it writes %s, as an earlier "+t.String()+" does, and readers may take either; "+
					"merge the two", el[0].Name)
			break
		}
	}
	return seen
}

func keyOf(el xmlw.Element) elementKey {
	key := elementKey{name: el[0].Name, space: el[0].Space.URI}
	switch {
	case el.Is(ns.Atom, "link"), el.Is(ns.Atom03, "link"):
		link := Link{Rel: el.Attr("rel"), URL: el.Attr("href"), Type: el.Attr("type")}
		key = linkKey(key.space, &link)
		if key.rel == "alternate" { // there may be one in each language
			key.which += el.Attr("hreflang")
		}
	case el.Is(ns.Media, "content"):
		key.which = el.Attr("url")
	}
	return key
}

// linkKey is equal for two links if a feed or an item should not have both.
func linkKey(space string, l *Link) elementKey {
	key := elementKey{name: "link", space: space, rel: cmp.Or(l.Rel, "alternate")}
	if key.rel == "alternate" {
		key.which = cmp.Or(l.Type, "text/html")
	} else if !isFeedRel(key.rel) {
		key.which = l.URL
	}
	return key
}

// isFeedRel reports whether a link leads to a document of this same feed.
func isFeedRel(rel string) bool { return rel == "self" || ns.IsPaging(rel) }

func (x *extras) addMembers(members []Member, at place) {
	for _, m := range members {
		key := elementKey{name: m.Name}
		switch {
		case x.outdated.hasMember(m):
		case !isMemberName(m.Name):
			at.fail(codes.BadExtension, "",
				"%s cannot name a JSON member: it takes an underscore, a letter, then letters, "+
					"digits, _ or -", m.Name)
		case !json.Valid(m.Value) || !utf8.Valid(m.Value):
			at.fail(codes.BadExtension, "", "the value of the member %s is not JSON", m.Name)
		case x.has(&key):
			at.note(Warning, codes.DuplicateMember, "",
				"there is already a member %s, so this one is left out", m.Name)
		default:
			x.names |= nameBit("", m.Name)
			if x.index != nil {
				x.index[key] = true
			}
			x.members = append(x.members, m)
			if at.checking && hasDottedName(m.Value) {
				at.note(Warning, codes.DottedName, "",
					"a name inside the member %s has a dot, which JSON Feed forbids; it is kept",
					m.Name)
			}
		}
	}
}

func isMemberName(name string) bool {
	switch name {
	case "title", "home_page_url", "feed_url", "description", "user_comment", "next_url", "icon",
		"favicon", "author", "authors", "language", "expired", "hubs", "url", "external_url",
		"content_html", "content_text", "summary", "image", "banner_image", "date_published",
		"date_modified", "tags", "attachments":
		return true
	}
	rest, isOwn := strings.CutPrefix(name, "_")
	first, _ := utf8.DecodeRuneInString(rest)
	return isOwn && unicode.IsLetter(first) && !strings.ContainsFunc(rest, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' && c != '-'
	})
}
