package feed

import (
	"cmp"
	"net/mail"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/dates"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/valid"
)

// A repairer repairs the values at one place in a channel. Each method takes
// a value and returns its repair, or the zero value if it must be left out.
// A value that needs no repair is returned as it is, and not copied.
type repairer struct {
	place
	base string // what relative URLs are resolved against
}

// in returns the repairer for a field of r's channel or item, or for an element of that field.
func (r *repairer) in(field string, index int) repairer {
	return repairer{r.place.in(field, index), r.base}
}

// repairList repairs the elements of a list, and drops those that become zero.
// It never writes to the list's array.
func repairList[T comparable](r *repairer, field string, given []T, fix func(repairer, T) T) []T {
	if len(given) == 0 {
		return given
	}
	var zero T
	var kept []int
	list, copied := given, false
	for i, old := range given {
		v := fix(r.in(field, i), old)
		keep := v != zero
		if !copied && (!keep || v != old) {
			list, copied = slices.Clip(given[:i]), true
		}
		if keep && copied {
			list = append(list, v)
		}
		if keep && r.checking {
			kept = append(kept, i)
		}
	}
	if r.checking {
		r.kept[field] = kept
	}
	return list
}

// string returns s with only legal characters, or "" if it is blank.
func (r *repairer) string(field, s string) string {
	if s == "" {
		return "" // most fields of most items, so this is inlined and the rest is not
	}
	return r.nonEmpty(field, s)
}

// line is like string, for a title or a name.
func (r *repairer) line(field, s string) string {
	if !r.checking && !chars.IsBlank(s) && isOneLine(s) {
		return s // nearly every title, so it is scanned only once
	}
	return oneLine(r.string(field, s))
}

func isOneLine(s string) bool { return s[0] != ' ' && s[len(s)-1] != ' ' && chars.IsCleanLine(s) }

// oneLine removes the line breaks and indentation that templates leave, but
// not a no-break or an ideographic space.
func oneLine(s string) string {
	if s == "" || isOneLine(s) {
		return s
	}
	return strings.Join(strings.FieldsFunc(s, func(c rune) bool { return c <= ' ' }), " ")
}

func (r *repairer) nonEmpty(field, s string) string {
	if !chars.IsClean(s) {
		s = r.clean(field, s)
	}
	if chars.IsBlank(s) {
		return ""
	}
	if r.checking {
		r.checkEncoding(field, s)
	}
	return s
}

// clean is like string, but keeps white space.
func (p place) clean(field, s string) string {
	if chars.IsClean(s) {
		return s
	}
	p.note(Warning, codes.IllegalCharacter, field,
		"it has control characters or invalid UTF-8, which are removed or replaced")
	return chars.Clean(s)
}

// text repairs t. If it is HTML, its links may lead to a place in the other text of its item.
// Urls is as for repairItem.
func (r *repairer) text(field string, t, other Text, urls *htmlscan.Edits) Text {
	s := r.string(field, t.s)
	if s == "" || !t.html {
		return Plain(s)
	}
	s = htmlscan.UnwrapCDATA(s)
	if !other.html {
		other = Text{}
	}
	var buf htmlscan.Edits
	if urls != nil {
		buf = *urls
	}
	s, fixed := htmlscan.Repair(buf, s, r.base, other.s)
	if len(fixed.URLs) > 0 && r.checking {
		r.note(Info, codes.RelativeURL, field,
			"its HTML has relative URLs, which are resolved against %s", r.base)
		r.checkRelative(field, s)
	}
	if fixed.LazyImage {
		r.note(Info, codes.LazyImage, field,
			"its HTML has a picture that only a script would load, so its address is moved to src")
	}
	if fixed.CutTag != "" {
		r.note(Warning, codes.CutTag, field,
			"its HTML ends inside the tag %s, which would swallow what follows, "+
				"so that is dropped; cut HTML only between tags", fixed.CutTag)
	}
	if chars.IsBlank(s) {
		return Text{}
	}
	if urls == nil {
		return HTML(fixed.URLs.Apply(s))
	}
	*urls = fixed.URLs
	return HTML(s)
}

// url returns a URL as one that is absolute, valid and safe to follow.
func (r *repairer) url(field, url string) string {
	if url == "" {
		return "" // inlined, as in string
	}
	return r.nonEmptyURL(field, url)
}

func (r *repairer) nonEmptyURL(field, given string) string {
	url := resolve(r.base, given)
	if r.checking && !chars.IsBlank(given) {
		r.checkURL(field, given, url)
	}
	return url
}

// stylesheet is like url, but leaves a relative URL relative. A browser then looks
// on the feed's own host, which may not be Link's, and is the only one allowed for XSLT.
func (r *repairer) stylesheet(given string) string {
	ref := uri.Trim(r.string("Stylesheet", given))
	if uri.Scheme(ref) == "" && resolve(r.base, ref) != "" {
		return ref
	}
	return r.url("Stylesheet", ref)
}

func (r *repairer) date(field string, t time.Time) time.Time {
	if dates.CanWrite(t) {
		return t
	}
	if r.checking && !t.IsZero() {
		r.note(Warning, codes.BadDate, field, "its year is outside 1 to 9999, so it is left out")
	}
	return time.Time{}
}

func (r *repairer) duration(field string, d time.Duration) time.Duration {
	if d < 0 {
		r.note(Warning, codes.Negative, field, "it is negative, so it is left out")
	}
	return max(d, 0)
}

// language also takes the name of a locale, such as "en_US.UTF-8".
func (r *repairer) language(tag string) string {
	if tag == "" || valid.Language(tag) {
		return tag
	}
	tag = r.string("Language", tag)
	if tag == "" || valid.Language(tag) {
		return tag
	}
	locale, _, _ := strings.Cut(strings.TrimSpace(tag), ".")
	locale = strings.ReplaceAll(locale, "_", "-")
	if !valid.Language(locale) {
		r.note(Warning, codes.BadLanguage, "Language",
			"%s is not a language tag such as en or pt-BR, so it is left out", tag)
		return ""
	}
	r.note(Info, codes.BadLanguage, "Language",
		"%s is not a language tag, so it is written as %s", tag, locale)
	return locale
}

// mediaType returns t without its invalid parameters, or "" if it is no media type.
func (r *repairer) mediaType(t string) string {
	t = strings.TrimSpace(t)
	if t == "" || valid.MediaType(t) {
		return t
	}
	parts := strings.Split(t, ";")
	parts[0] = strings.TrimSpace(parts[0])
	if !valid.MediaType(parts[0]) {
		r.note(Warning, codes.BadType, "Type",
			"%s is not a media type such as audio/mpeg, so it is not used", t)
		return ""
	}
	isInvalid := func(param string) bool { return !valid.MediaType("a/b;" + param) }
	params := slices.DeleteFunc(parts[1:], isInvalid)
	fixed := strings.Join(parts[:1+len(params)], ";")
	r.note(Warning, codes.BadType, "Type",
		"%s has a bad parameter, so it is written as %s", t, fixed)
	return fixed
}

// links repairs a list of links that stands beside the given alternate and
// self links. Atom allows one self link, and one alternate link of each type.
func (r *repairer) links(links []Link, alternate, self string) []Link {
	if len(links) == 0 {
		return links
	}
	first := map[Link]string{{Rel: "alternate", Type: "text/html"}: alternate, {Rel: "self"}: self}
	return repairList(r, "Links", links, func(r repairer, l Link) Link {
		l = r.link(l)
		kind := Link{Rel: l.Rel}
		if l.Rel == "alternate" {
			kind.Type = cmp.Or(l.Type, "text/html")
		} else if l.Rel != "self" {
			return l
		}
		switch first[kind] {
		case "":
			first[kind] = l.URL
		case l.URL:
			return Link{}
		default:
			r.note(Warning, codes.BadRel, "Rel",
				"there is already a link of the kind %s, so this one is written as related", l.Rel)
			l.Rel = "related"
		}
		return l
	})
}

// The methods below repair a struct or an element of a list, which is r's place.

func (r repairer) link(l Link) Link {
	if chars.IsBlank(l.URL) && l != (Link{}) {
		r.note(Warning, codes.Missing, "URL", "there is no URL, so the link is left out")
	}
	l.Rel = strings.TrimSpace(l.Rel)
	given := l.URL
	l.URL = resolve(r.base, given)
	if l.Rel == "search" { // its URL may be an OpenSearch template
		l.URL = uri.KeepBraces(l.URL, given)
	}
	if r.checking && !chars.IsBlank(given) {
		r.checkURL("URL", given, l.URL)
	}
	if l.URL == "" {
		return Link{}
	}
	l.Title = r.line("Title", l.Title)
	l.Type = r.mediaType(l.Type)
	if l.Rel != "" && !valid.Word(l.Rel) && !uri.IsIRI(l.Rel) {
		r.note(Warning, codes.BadRel, "Rel",
			"%s is neither one word nor a URL, so it is written as related", l.Rel)
		l.Rel = ""
	}
	l.Rel = cmp.Or(l.Rel, "related")
	return l
}

func (r repairer) hub(url string) string { return r.url("", url) }

func (r repairer) person(p Person) Person {
	p.Name = r.line("Name", p.Name)
	if p.Email != "" && !valid.Email(p.Email) {
		var name string
		name, p.Email = r.email(p.Email)
		p.Name = cmp.Or(p.Name, oneLine(name))
	}
	if r.checking && strings.LastIndexByte(p.Email, '.') < strings.IndexByte(p.Email, '@') {
		r.note(Warning, codes.BadEmail, "Email",
			"%s has no domain such as example.com; it is kept, "+
				"but readers cannot write to it and validators refuse it", p.Email)
	}
	p.URL = r.url("URL", p.URL)
	if p.Name == "" && p != (Person{}) {
		r.note(Info, codes.Missing, "Name", "there is no name, so the address is used")
		p.Name = cmp.Or(p.Email, p.URL)
	}
	return p
}

// email finds the address in forms such as "Ann <ann@example.com>".
// Text that has none is returned as the name.
func (r repairer) email(given string) (name, address string) {
	given = r.string("Email", given)
	if given == "" || valid.Email(given) {
		return "", given
	}
	mailbox := strings.TrimPrefix(strings.TrimSpace(given), "mailto:")
	if a, err := mail.ParseAddress(mailbox); err == nil {
		if address, ok := valid.ASCIIEmail(a.Address); ok {
			r.note(Info, codes.BadEmail, "Email",
				"%s is not a bare address, so it is written as %s", given, address)
			return strings.TrimSpace(chars.Clean(a.Name)), address
		}
	}
	r.note(Warning, codes.BadEmail, "Email",
		"%s is not an address that feeds allow, so it is not written as one", given)
	return given, ""
}

func (r repairer) category(c Category) Category {
	c.Term = r.line("Term", c.Term)
	c.Scheme = r.string("Scheme", c.Scheme)
	c.Label = r.line("Label", c.Label)
	switch {
	case c.Term != "":
		return c
	case c.Label != "":
		r.note(Info, codes.Missing, "Term", "there is no term, so the label is used")
		return Category{Term: c.Label, Scheme: c.Scheme}
	}
	return Category{}
}

func (r repairer) enclosure(e Enclosure) Enclosure {
	if chars.IsBlank(e.URL) && e != (Enclosure{}) {
		r.note(Warning, codes.Missing, "URL", "there is no URL, so the enclosure is left out")
	}
	e.URL = r.url("URL", e.URL)
	if e.URL == "" {
		return Enclosure{}
	}
	e.Title = r.line("Title", e.Title)
	e.Type = r.mediaType(e.Type)
	if e.Type == "" {
		e.Type = mediatype.OfURL(e.URL)
		severity := Info
		if e.Type == mediatype.Unknown {
			severity = Warning // apps will not play it
		}
		r.note(severity, codes.Missing, "Type",
			"there is no media type, so %s is used, from the URL's extension", e.Type)
	}
	if e.Size <= 0 {
		r.note(Info, codes.Missing, "Size",
			"the size is unknown, so it is 0 where the format needs one")
		e.Size = 0
	}
	e.Duration = r.duration("Duration", e.Duration)
	return e
}

func (r repairer) source(s Source) Source {
	return Source{
		ID:      r.string("ID", s.ID),
		Title:   r.line("Title", s.Title),
		Link:    r.url("Link", s.Link),
		Self:    r.url("Self", s.Self),
		Updated: r.date("Updated", s.Updated),
	}
}
