package feedread

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/jsontree"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/xmltree"
)

var jsonFaults = [...]struct{ code, message string }{
	jsontree.RawControl:    {"illegal-character", "a string has a bare line break or control character" + refused + "it is kept; write the feed with a JSON encoder"},
	jsontree.BadEscape:     {"bad-escape", "a backslash escapes nothing that JSON knows" + refused + "it is read as text; write the feed with a JSON encoder"},
	jsontree.TrailingComma: {"trailing-comma", "a comma has no value after it" + refused + "it is skipped; remove it"},
	jsontree.AfterEnd:      {"trailing-junk", faults[xmltree.AfterRoot].message},
	jsontree.Syntax:        {"bad-json", "the JSON is broken here (%q)" + refused + "nothing after this is read; write the feed with a JSON encoder"},
	jsontree.CutOff:        {"cut-off", "the document ends too soon" + refused + "what is whole is read; look for a crash or a size limit on the server"},
}

// jsonFeed reads the JSON Feed that starts at an offset of src.
func (r *reader) jsonFeed(src string, start int) error {
	if junk := strings.TrimSpace(src[:start]); junk != "" {
		r.fault(xmltree.BeforeRoot, 1, junk)
	}
	before := strings.Count(src[:start], "\n")
	root, err := jsontree.Parse(strings.Repeat("\n", before)+src[start:], jsontree.Options{
		MaxDepth: xmltree.MaxDepth, MaxValues: r.maxNodes,
		Fault: func(f jsontree.Fault, line int, text string) {
			r.note(feed.Error, jsonFaults[f].code, line, "", jsonFaults[f].message, text)
		},
	})
	if errors.Is(err, jsontree.ErrTooDeep) {
		return errTooDeep
	} else if err != nil {
		return r.errTooMany()
	}

	o := r.object(root)
	version, items := o.take("version"), o.take("items")
	r.Version, r.Format, r.ChannelLine = "json1.0", feed.JSON, root.Line
	switch _, number, ok := strings.Cut(version.Text, "jsonfeed.org/version/"); {
	case ok && strings.HasPrefix(number, "1.") && !strings.HasPrefix(number, "1.0"):
		r.Version = "json1.1"
	case ok:
	case items.Kind == '[' && (o.has("feed_url") || o.has("home_page_url") ||
		o.has("title") && len(items.Children) > 0 && slices.ContainsFunc(items.Children[0].Children, isContent)):
		r.note(feed.Error, "bad-version", root.Line, "", `the feed does not give a version of JSON Feed`+refused+`add "version": "https://jsonfeed.org/version/1.1"`)
	default:
		return &KindError{Got: "JSON with no version of JSON Feed", Want: KindFeed}
	}
	if root.Cut && len(items.Children) == 0 && !o.has("title") {
		return &KindError{Got: "cut off or broken before its title", Want: KindFeed}
	}
	o.channel(r.Channel)
	if items.Kind != '[' && !root.Cut {
		r.note(feed.Error, "bad-structure", root.Line, "Items", "there is no array of items"+refused+`write "items": []`)
	}
	if err := r.reserve(len(items.Children)); err != nil {
		return err
	}
	for _, v := range o.objects(items, "Items") {
		r.add(v.Line, v.Cut, r.object(v).item)
	}
	return nil
}

func isContent(v jsontree.Value) bool { return strings.HasPrefix(v.Name, "content_") }

// An object hands out the members of a JSON object, and knows which are left.
type object struct {
	*reader
	line    int
	members []jsontree.Value
}

func (r *reader) object(v jsontree.Value) *object { return &object{r, v.Line, v.Children} }

func (o *object) has(name string) bool {
	return slices.ContainsFunc(o.members, func(m jsontree.Value) bool { return m.Name == name })
}

// take returns a member, which has no Kind if it is absent or null.
func (o *object) take(name string) (v jsontree.Value) {
	for i := range o.members {
		m := &o.members[i]
		if m.Kind == 0 || len(m.Name) != len(name) || !strings.EqualFold(m.Name, name) {
			continue
		}
		if m.Name != name {
			o.note(feed.Warning, "letter-case", m.Line, "", "%q has the wrong letter case, so many readers ignore it; write %q", m.Name, name)
		}
		if v.Kind != 0 {
			o.note(feed.Warning, "repeated-element", m.Line, "", repeated, name)
		} else if m.Kind != 'n' {
			v = *m
		}
		m.Kind = 0
	}
	return v
}

// putBack leaves a member that was taken, to be kept under the given name.
func (o *object) putBack(name string, v jsontree.Value) {
	i := slices.IndexFunc(o.members, func(m jsontree.Value) bool { return m.Name == v.Name })
	v.Name = name
	o.members[i] = v
}

// urlSource returns the JSON of a string that is a URL, made absolute.
func (o *object) urlSource(v jsontree.Value, field string) string {
	if v.Kind != '"' || v.Text == "" || uri.Scheme(v.Text) != "" {
		return v.Source
	}
	return jsonString(o.address(v.Line, field, v.Text, ""))
}

func jsonString(s string) string {
	b, _ := json.Marshal(s) // a string cannot fail
	return string(b)
}

func (o *object) wrongType(v jsontree.Value, field, want, outcome string) {
	o.note(feed.Warning, "wrong-type", v.Line, field, "%q is not "+want+", and some readers refuse the feed for that; it is "+outcome+"; make it one", cmp.Or(v.Name, v.Source))
}

func (o *object) scalar(v jsontree.Value, field string) string {
	switch v.Kind {
	case 0, '"':
	case '0':
		o.wrongType(v, field, "a string", "read as one")
	default:
		o.wrongType(v, field, "a string", "left out")
		return ""
	}
	return v.Text
}

func (o *object) string(name, field string) string { return o.scalar(o.take(name), field) }

func (o *object) url(name, field string) string {
	v := o.take(name)
	return o.address(v.Line, field, o.scalar(v, field), "")
}

// list returns the elements of what should be an array.
func (o *object) list(v jsontree.Value, field string) []jsontree.Value {
	if v.Kind == '[' || v.Kind == 0 {
		return v.Children
	}
	o.wrongType(v, field, "an array", "read as an array of one")
	return []jsontree.Value{v}
}

func (o *object) objects(v jsontree.Value, field string) []jsontree.Value {
	return slices.DeleteFunc(o.list(v, field), func(e jsontree.Value) bool {
		if e.Kind != '{' {
			o.wrongType(e, field, "an object", "left out")
		}
		return e.Kind != '{'
	})
}

func (o *object) channel(c *feed.Channel) {
	c.Self = o.url("feed_url", "Self")
	c.Link = o.url("home_page_url", "Link")
	c.Title = o.string("title", "Title")
	c.Description = feed.Plain(o.string("description", "Description"))
	c.Logo, c.Icon = o.url("icon", "Logo"), o.url("favicon", "Icon")
	c.Language = o.string("language", "Language")
	if next := o.url("next_url", "Links"); next != "" {
		c.Links = []feed.Link{{Rel: "next", URL: next}}
	}
	for _, v := range o.objects(o.take("hubs"), "Hubs") {
		hub := o.object(v)
		if kind, url := hub.string("type", "Hubs"), hub.url("url", "Hubs"); strings.EqualFold(kind, "rssCloud") {
			o.note(feed.Info, "not-websub", v.Line, "Hubs", "the hub %q is not a WebSub hub, and is left out", url)
		} else if url != "" {
			hub.lostMembers("Hubs")
			c.Hubs = append(c.Hubs, url)
		}
	}
	c.Authors = o.authors()
	c.Extensions = o.rest("user_comment", "expired", "authors")
}

func (o *object) item(it *feed.Item) {
	if it.ID = o.string("id", "ID"); it.ID == "" {
		o.note(feed.Error, "no-id", o.line, "ID", "the item has no id, so readers discard it; add one")
	}
	it.Link = o.url("url", "Link")
	it.Title = o.string("title", "Title")
	it.Summary = feed.Plain(o.string("summary", "Summary"))
	plain := o.take("content_text")
	it.Content = feed.Plain(o.scalar(plain, "Content"))
	if v := o.take("content_html"); o.scalar(v, "Content") != "" {
		if !it.Content.IsZero() {
			o.putBack("content_text", plain)
		}
		it.Content = o.pageHTML(v.Line, "Content", v.Text, absolute(it.Link))
	}
	it.Image = o.url("image", "Image")
	published, modified := o.take("date_published"), o.take("date_modified")
	it.Published = o.date(published.Line, "Published", o.scalar(published, "Published"), rfc3339)
	it.Updated = o.date(modified.Line, "Updated", o.scalar(modified, "Updated"), rfc3339)
	if related := o.url("external_url", "Links"); related != "" {
		it.Links = []feed.Link{{Rel: "related", URL: related}}
	}
	for _, v := range o.list(o.take("tags"), "Categories") {
		if term := o.scalar(v, "Categories"); term != "" {
			it.Categories = append(it.Categories, feed.Category{Term: term})
		}
	}
	for _, v := range o.objects(o.take("attachments"), "Enclosures") {
		a := o.object(v)
		e := feed.Enclosure{
			URL: a.url("url", "Enclosures"), Type: a.string("mime_type", "Enclosures"), Title: a.string("title", "Enclosures"),
			Size: o.number(v.Line, "Enclosures", decimal(a.take("size_in_bytes").Text)), Duration: o.duration(v.Line, decimal(a.take("duration_in_seconds").Text)),
		}
		if e.URL == "" {
			o.note(feed.Warning, "bad-enclosure", v.Line, "Enclosures", "the attachment has no URL, so there is nothing to download; it is left out; give it a url")
			continue
		}
		a.lostMembers("Enclosures")
		it.Enclosures = append(it.Enclosures, e)
	}
	it.Authors = o.authors()
	if banner := o.take("banner_image"); o.scalar(banner, "Extensions") != "" {
		banner.Source = o.urlSource(banner, "Extensions")
		o.putBack("banner_image", banner)
	}
	it.Extensions = o.rest("content_text", "banner_image", "language", "authors")
}

// authors reads the authors, and leaves them as a member too if they say
// more than a Person can, as with an avatar.
func (o *object) authors() (people []feed.Person) {
	one, many := o.take("author"), o.take("authors")
	if many.Kind == 0 && one.Kind != 0 {
		many = jsontree.Value{Name: one.Name, Kind: '[', Children: []jsontree.Value{one}, Source: "[" + one.Source + "]", Line: one.Line, Cut: one.Cut}
	}
	more, sound := false, many.Kind == '['
	var sources []string
	for _, v := range o.list(many, "Authors") {
		var p feed.Person
		if v.Kind == '{' {
			sources = append(sources, o.authorSource(v))
			a := o.object(v)
			p = feed.Person{Name: a.string("name", "Authors"), URL: a.url("url", "Authors")}
			more = more || slices.ContainsFunc(a.members, func(m jsontree.Value) bool { return m.Kind != 0 && m.Kind != 'n' })
		} else {
			o.wrongType(v, "Authors", "an object", "read as a name")
			p.Name, sound = v.Text, false
		}
		if p != (feed.Person{}) {
			people = append(people, p)
		}
	}
	if more && sound {
		many.Source = "[" + strings.Join(sources, ",") + "]"
		o.putBack("authors", many)
	}
	return people
}

// authorSource returns the JSON of an author, with absolute URLs.
func (o *object) authorSource(author jsontree.Value) string {
	members := make([]string, len(author.Children))
	for i, m := range author.Children {
		if m.Name == "url" || m.Name == "avatar" {
			m.Source = o.urlSource(m, "Authors")
		}
		members[i] = jsonString(m.Name) + ":" + m.Source
	}
	return "{" + strings.Join(members, ",") + "}"
}

// rest returns the members that were not taken. Each but the given standard
// ones gets a name that is valid for an extension.
func (o *object) rest(standard ...string) (list []feed.Extension) {
	var seen map[string]bool
	for _, m := range o.members {
		if m.Kind == 0 || m.Cut {
			continue
		}
		name := m.Name
		if !slices.Contains(standard, name) {
			if name = extensionName(name); name != m.Name {
				o.note(feed.Warning, "undefined-member", m.Line, "", "JSON Feed defines no %q here, so readers ignore it; it is kept as %q, which is how an extension is named", m.Name, name)
			}
		}
		if seen[name] {
			o.note(feed.Warning, "repeated-element", m.Line, "", repeated, name)
			continue
		}
		if seen == nil {
			seen = map[string]bool{}
		}
		seen[name] = true
		list = append(list, feed.Member{Name: name, Value: []byte(m.Source)})
	}
	return list
}

func extensionName(name string) string {
	name = strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '-' {
			return c
		}
		return '_'
	}, strings.TrimPrefix(name, "_"))
	if strings.IndexFunc(name, unicode.IsLetter) != 0 {
		name = "x" + name
	}
	return "_" + name
}

// decimal spells out a number that has an exponent, as JSON allows.
func decimal(s string) string {
	if n, err := strconv.ParseFloat(s, 64); err == nil && strings.ContainsAny(s, "eE") {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return s
}
