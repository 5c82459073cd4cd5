package feed

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/feed/feed/internal/syntax/ns"
)

// TieExtensions makes later edits to the fields of c and its items win over
// the extensions that they have now. Package feedread calls it on every feed.
// Call it yourself on one that you have stored and loaded again.
//
// An [Element] or [Member] may repeat a field and say more, as a thumbnail with
// a width repeats Image. After this call it is written only while that field is
// unchanged, even if it has been decoded into a typed extension since. An
// extension that is added or given another value later is written as usual.
func (c *Channel) TieExtensions() {
	c.tie = c.tie.with(c.Extensions, c.fields)
	for i := range c.Items {
		it := &c.Items[i]
		it.tie = it.tie.with(it.Extensions, it.fields)
	}
}

// A tie holds the fields and extensions of a channel or an item as they were read.
type tie struct {
	was        fields
	extensions []Extension
}

// with returns a tie that also has the extensions in list. It forgets no edit.
func (t *tie) with(list []Extension, current func() fields) *tie {
	switch {
	case !slices.ContainsFunc(list, repeatsAField):
		return t
	case t != nil:
		return &tie{t.was, slices.Concat(t.extensions, list)}
	}
	return &tie{current(), slices.Clone(list)}
}

// fields holds the values that an extension may repeat.
type fields struct {
	text    [targetField]string
	targets []Enclosure // all that has a URL; a link's rel goes with its Type
}

const (
	idField = iota
	titleField
	summaryField
	contentField
	imageField
	authorsField
	linkField // of an item, Comments
	sourceField
	languageField
	rightsField
	generatorField
	webmasterField
	updatedField
	ttlField
	targetField // whichever link, enclosure or picture has the element's URL
)

func (c *Channel) fields() fields {
	return fields{
		text: [targetField]string{
			titleField: c.Title, summaryField: c.Description.s, imageField: c.Logo,
			authorsField: joinPeople(c.Authors...), webmasterField: joinPeople(c.Webmaster),
			idField: c.ID, linkField: c.Link, rightsField: c.Rights, generatorField: c.Generator,
			updatedField: stamp(c.Updated), ttlField: c.TTL.String(),
		},
		targets: targets(nil, c.Links, c.Self),
	}
}

func (it *Item) fields() fields {
	return fields{
		text: [targetField]string{
			titleField: it.Title, summaryField: it.Summary.s, contentField: it.Content.s,
			imageField: it.Image, authorsField: joinPeople(it.Authors...),
			idField: it.ID, linkField: it.Comments, languageField: it.Language,
			sourceField: it.Source.ID + it.Source.Title + it.Source.Link + it.Source.Self,
		},
		targets: targets(it.Enclosures, it.Links, it.Image, it.Comments, it.CommentsFeed),
	}
}

// seconds returns the duration of the main enclosure, or "" if it is unknown.
func (f *fields) seconds() string {
	if i := mainEnclosure(f.targets); i < len(f.targets) && f.targets[i].Duration > 0 {
		return strconv.FormatInt(seconds(f.targets[i].Duration), 10)
	}
	return ""
}

func joinPeople(people ...Person) string {
	parts := make([]string, 0, 2) // on the stack
	for _, p := range people {
		parts = append(parts, p.Name+p.Email+p.URL)
	}
	return strings.Join(parts, "\n")
}

func targets(files []Enclosure, links []Link, urls ...string) []Enclosure {
	list := append(make([]Enclosure, 0, len(files)+len(links)+1), files...)
	for _, l := range links {
		list = append(list, Enclosure{URL: l.URL, Type: l.Rel + l.Type, Title: l.Title})
	}
	for _, url := range urls {
		if url != "" {
			list = append(list, Enclosure{URL: url})
		}
	}
	return list
}

// repeats lists, by namespace and name, all that feedread keeps beside a field.
// A module's copy of an item's text may be all of it, so it repeats both text
// fields. An author or a picture in the iTunes namespace is a value of its own,
// which directories require whatever the fields say.
var repeats = map[[2]string][]int{
	{jsonSpace, "authors"}:                  {authorsField},
	{jsonSpace, "content_text"}:             {contentField},
	{ns.None.URI, "description"}:            {summaryField},
	{ns.None.URI, "guid"}:                   {idField},
	{ns.None.URI, "enclosure"}:              {targetField},
	{ns.None.URI, "image"}:                  {imageField, titleField, linkField},
	{ns.Atom.URI, "content"}:                {contentField},
	{ns.Atom.URI, "generator"}:              {generatorField},
	{ns.Atom.URI, "id"}:                     {idField},
	{ns.Atom.URI, "link"}:                   {targetField},
	{ns.Atom.URI, "rights"}:                 {rightsField},
	{ns.Atom03.URI, "id"}:                   {idField},
	{ns.Atom03.URI, "link"}:                 {targetField},
	{ns.Admin.URI, "errorReportsTo"}:        {webmasterField},
	{ns.Admin.URI, "generatorAgent"}:        {generatorField},
	{ns.Aggregation.URI, "source"}:          {sourceField},
	{ns.Annotate.URI, "reference"}:          {linkField},
	{ns.DC.URI, "description"}:              {summaryField, contentField},
	{ns.DC.URI, "language"}:                 {languageField},
	{ns.DC.URI, "publisher"}:                {webmasterField},
	{ns.DC.URI, "source"}:                   {sourceField},
	{ns.DC.URI, "title"}:                    {titleField},
	{ns.DCTerms.URI, "abstract"}:            {summaryField, contentField},
	{ns.DCTerms.URI, "description"}:         {summaryField, contentField},
	{ns.DCTerms.URI, "modified"}:            {updatedField},
	{ns.ITunes.URI, "duration"}:             {}, // it is rewritten, not left out
	{ns.ITunes.URI, "subtitle"}:             {summaryField, contentField},
	{ns.ITunes.URI, "summary"}:              {summaryField, contentField},
	{ns.ITunes.URI, "title"}:                {titleField},
	{ns.GooglePlay.URI, "description"}:      {summaryField, contentField},
	{ns.Media.URI, "content"}:               {targetField},
	{ns.Media.URI, "description"}:           {summaryField, contentField},
	{ns.Media.URI, "group"}:                 {}, // for its children
	{ns.Media.URI, "thumbnail"}:             {imageField},
	{ns.Media.URI, "title"}:                 {titleField},
	{ns.Podcast.URI, "alternateEnclosure"}:  {targetField},
	{ns.Stray.URI, "content"}:               {contentField},
	{ns.Stray.URI, "body"}:                  {summaryField, contentField},
	{ns.Stray.URI, "description"}:           {summaryField, contentField},
	{ns.Stray.URI, "summary"}:               {summaryField, contentField},
	{ns.Stray.URI, "source"}:                {sourceField},
	{ns.Syndication.URI, "updateFrequency"}: {ttlField},
	{ns.Syndication.URI, "updatePeriod"}:    {ttlField},
	{ns.XHTML.URI, "div"}:                   {contentField},
	{ns.XHTML.URI, "body"}:                  {contentField},
}

// jsonSpace stands for the namespace of a member.
const jsonSpace = "JSON"

func repeatsAField(x Extension) (ok bool) {
	switch x := x.(type) {
	case Element:
		_, ok = repeats[[2]string{x.Space.URI, x.Name}]
	case Member:
		_, ok = repeats[[2]string{jsonSpace, x.Name}]
	}
	return ok
}

// repaired returns the tie for a repaired copy, since a repair is not an edit.
func (t *tie) repaired(given, copied func() fields) *tie {
	if t == nil || len(t.outdated(given)) > 0 {
		return t
	}
	return &tie{copied(), t.extensions}
}

// outdated holds the elements and members whose fields have been edited. Its
// values are the text to write in place of an element's, or "" to leave it out.
type outdated map[elementKey]string

var durationKey = elementKey{space: ns.ITunes.URI, name: "duration"}

// outdated compares the current fields with those that were read. The tie may be nil.
func (t *tie) outdated(current func() fields) outdated {
	if t == nil {
		return nil
	}
	was, now := &t.was, current()
	if was.text == now.text && slices.Equal(was.targets, now.targets) {
		return nil
	}
	keys := keysOf(t.extensions)
	var edited [targetField + 1]bool
	for field, text := range now.text {
		// Filling an empty field from an element, as FillFromModules does, is no edit.
		value := normalValue(text)
		isFilled := was.text[field] == "" &&
			slices.ContainsFunc(keys, func(k elementKey) bool { return k.which == value })
		edited[field] = text != was.text[field] && !isFilled
	}
	remains, gone := map[Enclosure]bool{}, map[string]bool{}
	for _, e := range now.targets {
		e.Duration = 0
		remains[e] = true
	}
	for _, e := range was.targets {
		if e.Duration = 0; !remains[e] {
			gone[normalValue(e.URL)] = true
		}
	}

	set := outdated{}
	for _, key := range keys {
		edited[targetField] = gone[key.which]
		for _, field := range repeats[[2]string{key.space, key.name}] {
			if edited[field] {
				set[key] = ""
			}
		}
	}
	if now.seconds() != was.seconds() {
		set[durationKey] = now.seconds() // RSS has no other place for it
	}
	return set
}

// keysOf returns the keys of the members and elements in list, and of the Media
// RSS elements inside them. The text in a media:content is about that file alone.
func keysOf(list []Extension) (keys []elementKey) {
	var add func(el Element, inContent bool)
	add = func(el Element, inContent bool) {
		if !inContent || el.Name == "thumbnail" {
			keys = append(keys, tiedKey(el))
		}
		if el.Space.URI == ns.Media.URI && !inContent {
			for _, child := range el.Children {
				add(child, el.Name != "group")
			}
		}
	}
	for _, x := range list {
		switch x := x.(type) {
		case Element:
			add(x, false)
		case Member:
			keys = append(keys, memberKey(x))
		}
	}
	return keys
}

func memberKey(m Member) elementKey {
	return elementKey{space: jsonSpace, name: m.Name, which: string(m.Value)}
}

// tiedKey is equal for an element as it was read, and as it is written once decoded.
func tiedKey(el Element) elementKey {
	key := elementKey{space: el.Space.URI, name: el.Name}
	if key.space == ns.Atom03.URI { // a decoded link is written in either version of Atom
		key.space = ns.Atom.URI
	}
	if key != durationKey {
		key.which = normalValue(valueOf(el))
	}
	return key
}

// valueOf returns what tells an element from others of its name: its URL or
// its text, or else that of its first child.
func valueOf(el Element) string {
	for _, a := range el.Attrs {
		if a.Name == "url" || a.Name == "href" || a.Name == "uri" || a.Name == "resource" {
			return a.Value
		}
	}
	text := strings.TrimSpace(el.Text)
	if text == "" && len(el.Children) > 0 {
		return valueOf(el.Children[0])
	}
	return text
}

// normalValue escapes a value that is a URL, as a typed extension does.
func normalValue(value string) string { return cmp.Or(resolve("", value), value) }

// update returns a copy of list without its outdated elements.
func (o outdated) update(list []Element) (current []Element) {
	for _, el := range list {
		if text, ok := o[tiedKey(el)]; ok {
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
	if len(o) == 0 {
		return false
	}
	_, ok := o[memberKey(m)]
	return ok
}
