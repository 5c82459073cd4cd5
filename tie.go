package feed

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/feed/feed/internal/syntax/ns"
)

// TieExtensions makes later edits to the fields of c and its items win over
// the extensions that they have now. Package feedread calls it on every feed.
//
// An [Element] or [Member] may repeat a field and say more, as a thumbnail with
// a width repeats Image. After this call it is written only while that field is
// unchanged, even if it has been decoded into a typed extension since. An
// extension that is added or given another value later is written as usual.
func (c *Channel) TieExtensions() {
	c.ties = (&fields{channel: c}).tie(c.Extensions)
	for i := range c.Items {
		it := &c.Items[i]
		it.ties = (&fields{item: it}).tie(it.Extensions)
	}
}

// A tie records the value of a field that an element or a member repeats.
type tie struct {
	*repeat
	was    string // the field's value
	value  string // the element's; see valueOf
	member []byte // the member's
}

// A repeat says that the elements, or the member, of a name repeat a field.
type repeat struct {
	space string // the namespace's URI, or jsonSpace
	name  string
	field string // see fields.value
}

const jsonSpace = "JSON"

// repeats lists by name all that feedread keeps beside a field. A module's copy
// of an item's text may be all of it, so it is tied to both of the text fields.
// An author or a picture in the iTunes namespace is a value of its own, which
// directories require whatever the fields say.
var repeats = func() map[string][]repeat {
	byName := map[string][]repeat{}
	add := func(space, name string, fields ...string) {
		for _, field := range fields {
			byName[name] = append(byName[name], repeat{space, name, field})
		}
	}
	add(jsonSpace, "authors", "Authors")
	add(jsonSpace, "content_text", "Content")
	add(ns.None.URI, "enclosure", "URL")
	add(ns.None.URI, "image", "Logo", "Title", "Link")
	add(ns.Atom.URI, "content", "Content")
	add(ns.Atom.URI, "generator", "Generator")
	add(ns.Atom.URI, "link", "URL")
	add(ns.Atom.URI, "rights", "Rights")
	add(ns.Atom03.URI, "link", "URL")
	add(ns.Admin.URI, "errorReportsTo", "Webmaster")
	add(ns.Admin.URI, "generatorAgent", "Generator")
	add(ns.Aggregation.URI, "source", "Source")
	add(ns.Annotate.URI, "reference", "Comments")
	add(ns.DC.URI, "description", "Summary", "Content")
	add(ns.DC.URI, "language", "Language")
	add(ns.DC.URI, "publisher", "Webmaster")
	add(ns.DC.URI, "source", "Source")
	add(ns.DC.URI, "title", "Title")
	add(ns.DCTerms.URI, "modified", "Updated")
	add(ns.ITunes.URI, "duration", "Duration")
	add(ns.ITunes.URI, "subtitle", "Summary", "Content")
	add(ns.ITunes.URI, "summary", "Summary", "Content")
	add(ns.ITunes.URI, "title", "Title")
	add(ns.GooglePlay.URI, "description", "Summary", "Content")
	add(ns.Media.URI, "content", "URL")
	add(ns.Media.URI, "description", "Summary", "Content")
	add(ns.Media.URI, "thumbnail", "Image")
	add(ns.Media.URI, "title", "Title")
	add(ns.Podcast.URI, "alternateEnclosure", "URL")
	add(ns.Stray.URI, "content", "Content")
	add(ns.Stray.URI, "source", "Source")
	add(ns.Syndication.URI, "updateFrequency", "TTL")
	add(ns.Syndication.URI, "updatePeriod", "TTL")
	add(ns.XHTML.URI, "body", "Content")
	return byName
}()

// valueOf returns what tells an element from others of its name: its URL or
// its text, or else that of its first child.
func valueOf(el *Element) string {
	for _, a := range el.Attrs {
		if a.Name == "url" || a.Name == "href" || a.Name == "uri" || a.Name == "resource" {
			return a.Value
		}
	}
	text := strings.TrimSpace(el.Text)
	if text == "" && len(el.Children) > 0 {
		return valueOf(&el.Children[0])
	}
	return text
}

// fields gives the values of the fields of a channel or of an item, as strings.
type fields struct {
	channel *Channel // nil for an item
	item    *Item
	byURL   map[string]string // made on first use, to keep the cost linear
}

// value returns the value of the field that t is tied to. The field "URL" is
// whichever link, enclosure or picture has the URL of t's element.
func (f *fields) value(t *tie) string {
	if t.field == "URL" {
		return f.withURL(t.value)
	}
	if c := f.channel; c != nil {
		return c.field(t.field)
	}
	return f.item.field(t.field)
}

func (c *Channel) field(name string) string {
	switch name {
	case "Title":
		return c.Title
	case "Summary":
		return c.Description.s
	case "Link":
		return c.Link
	case "Logo":
		return c.Logo
	case "Rights":
		return c.Rights
	case "Generator":
		return c.Generator
	case "Authors":
		return fmt.Sprint(c.Authors)
	case "Webmaster":
		return fmt.Sprint(c.Webmaster)
	case "Updated":
		return stamp(c.Updated)
	case "TTL":
		return c.TTL.String()
	}
	return ""
}

func (it *Item) field(name string) string {
	switch name {
	case "Title":
		return it.Title
	case "Summary":
		return it.Summary.s
	case "Content":
		return it.Content.s
	case "Image":
		return it.Image
	case "Language":
		return it.Language
	case "Comments":
		return it.Comments
	case "Authors":
		return fmt.Sprint(it.Authors)
	case "Source":
		return fmt.Sprint(it.Source)
	case "Duration":
		i := mainEnclosure(it.Enclosures)
		if i < len(it.Enclosures) && it.Enclosures[i].Duration > 0 {
			return strconv.FormatInt(seconds(it.Enclosures[i].Duration), 10)
		}
	}
	return ""
}

// withURL describes the fields that have a URL, or returns "" if none has.
func (f *fields) withURL(url string) string {
	if f.byURL != nil {
		return f.byURL[normalValue(url)]
	}
	f.byURL = map[string]string{}
	add := func(url, description string) {
		if url != "" {
			f.byURL[normalValue(url)] = description
		}
	}
	var links []Link
	if it := f.item; it != nil {
		links = it.Links
		add(it.Image, "Image")
		add(it.Comments, "Comments")
		add(it.CommentsFeed, "CommentsFeed")
		for _, e := range it.Enclosures {
			add(e.URL, e.Type+" "+e.Title+" "+strconv.FormatInt(e.Size, 10))
		}
	} else {
		links = f.channel.Links
	}
	for _, l := range links {
		add(l.URL, l.Rel+" "+l.Type+" "+l.Title)
	}
	if f.channel != nil {
		add(f.channel.Self, "Self")
	}
	return f.byURL[normalValue(url)]
}

// normalValue escapes a value that is a URL, as a typed extension does.
func normalValue(value string) string { return cmp.Or(resolve("", value), value) }

// tie returns the ties of the elements and members in list.
func (f *fields) tie(list []Extension) []tie {
	ties := make([]tie, 0, 16) // on the stack
	for _, x := range list {
		switch x := x.(type) {
		case Element:
			ties = f.appendElement(ties, &x, false)
		case Member:
			ties = f.appendTies(ties, jsonSpace, x.Name, tie{member: x.Value})
		}
	}
	return append([]tie(nil), ties...)
}

// appendElement appends the ties of el, and of the Media RSS elements inside it.
// The title and text inside a media:content are about that file, not the item.
func (f *fields) appendElement(ties []tie, el *Element, inContent bool) []tie {
	if !inContent || el.Name == "thumbnail" {
		ties = f.appendTies(ties, el.Space.URI, el.Name, tie{value: valueOf(el)})
	}
	if el.Space.URI == ns.Media.URI && !inContent {
		for i := range el.Children {
			ties = f.appendElement(ties, &el.Children[i], el.Name != "group")
		}
	}
	return ties
}

func (f *fields) appendTies(ties []tie, space, name string, t tie) []tie {
	list := repeats[name]
	for i := range list {
		if list[i].space != space {
			continue
		}
		t.repeat = &list[i]
		if t.was = f.value(&t); t.was != "" || t.field != "URL" {
			ties = append(ties, t)
		}
	}
	return ties
}

// edited returns the indexes of the ties whose fields have changed. Filling an
// empty field from an element, as feedread's FillFromModules does, is no change.
func (f *fields) edited(ties []tie) (indexes []int) {
	var filled []string
	for i := range ties {
		t := &ties[i]
		switch now := f.value(t); {
		case now == t.was:
		case t.was == "" && now == t.value && !slices.Contains(filled, t.field):
			filled = append(filled, t.field)
		default:
			indexes = append(indexes, i)
		}
	}
	return slices.DeleteFunc(indexes, func(i int) bool {
		return slices.Contains(filled, ties[i].field)
	})
}

// retie returns ties for a repaired copy of f, since a repair is not an edit.
func (f *fields) retie(ties []tie, repaired *fields) []tie {
	updated := slices.Clone(ties)
	for i := range updated {
		updated[i].was = repaired.value(&ties[i])
	}
	for _, i := range f.edited(ties) {
		updated[i] = ties[i]
	}
	return updated
}

// outdated holds the elements and members whose fields have been edited. Its
// values are the text to write in place of an element's, or "" to leave it out.
type outdated map[elementKey]string

func outdatedKey(space, name, value string) elementKey {
	if space == ns.Atom03.URI { // a decoded link is written in either version of Atom
		space = ns.Atom.URI
	}
	return elementKey{space: space, name: name, which: value}
}

// outdated returns nil if nothing is.
func (f *fields) outdated(ties []tie) (set outdated) {
	for _, i := range f.edited(ties) {
		t := &ties[i]
		if set == nil {
			set = outdated{}
		}
		key := outdatedKey(t.space, t.name, normalValue(t.value)+string(t.member))
		set[key] = ""
		if t.field == "Duration" {
			// RSS has no other place for it. A decoded one is written in seconds, as t.was is.
			set[key] = f.value(t)
			key.which = t.was
			set[key] = f.value(t)
		}
	}
	return set
}

// update returns a copy of list without its outdated elements.
func (o outdated) update(list []Element) (current []Element) {
	for _, el := range list {
		key := outdatedKey(el.Space.URI, el.Name, normalValue(valueOf(&el)))
		if text, ok := o[key]; ok {
			if el.Text = text; text == "" {
				continue
			}
		} else if el.Space.URI == ns.Media.URI && len(el.Children) > 0 {
			el.Children = o.update(el.Children)
			if el.Name == "group" && len(el.Children) == 0 {
				continue
			}
		}
		current = append(current, el)
	}
	return current
}

func (o outdated) hasMember(m Member) bool {
	if o == nil {
		return false
	}
	_, ok := o[outdatedKey(jsonSpace, m.Name, string(m.Value))]
	return ok
}
