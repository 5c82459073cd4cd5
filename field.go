package feed

import (
	"cmp"
	"net/mail"
	"strings"
	"time"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/htmlscan"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/valid"
)

// This file has the repair of each kind of field. Most fields of most items
// are empty, so the commonest repairs test for that where it can be inlined.

// string makes s legal, and empty if it is blank.
func (r *repairer) string(field string, s *string) {
	if *s != "" {
		r.repairString(field, s)
	}
}

func (r *repairer) repairString(field string, s *string) {
	if clean := chars.Clean(*s); clean != *s {
		r.note(Warning, "illegal-character", field, "it has control characters or invalid UTF-8, which are removed or replaced")
		*s = clean
	}
	if chars.IsBlank(*s) {
		*s = ""
	}
}

func (r *repairer) text(field string, t *Text) {
	if t.s != "" {
		r.repairText(field, t)
	}
}

func (r *repairer) repairText(field string, t *Text) {
	if r.repairString(field, &t.s); t.s == "" {
		t.html = false
	} else if t.html {
		if s := htmlscan.ResolveURLs(t.s, r.base); s != t.s {
			r.note(Warning, "relative-url", field, "its HTML has relative URLs, which are resolved against %s", r.base)
			t.s = s
		}
	}
}

// resolve returns ref as a valid absolute URL that is safe to follow, or "".
func resolve(base, ref string) string {
	if uri.IsPlain(ref) {
		return ref
	}
	if url := uri.Resolve(base, chars.Clean(ref)); !uri.IsScript(url) {
		return url
	}
	return ""
}

func (r *repairer) url(field string, url *string) {
	if *url != "" {
		r.repairURL(field, url)
	}
}

func (r *repairer) repairURL(field string, url *string) {
	given := *url
	if uri.IsPlain(given) {
		return
	}
	switch *url = resolve(r.base, given); {
	case *url == given, !r.checking, chars.IsBlank(given):
	case *url == "":
		r.note(Warning, "bad-url", field, "%s cannot be made a safe, valid URL, so it is left out", given)
	case uri.Scheme(uri.Trim(given)) == "":
		r.note(Warning, "relative-url", field, "%s is relative, so it is written as %s", given, *url)
	default:
		r.note(Warning, "escaped-url", field, "%s is not a valid URL, so it is written as %s", given, *url)
	}
}

func (r *repairer) date(field string, t *time.Time) {
	if !isDate(*t) && *t != (time.Time{}) {
		if !t.IsZero() {
			r.note(Warning, "bad-date", field, "its year is outside 1 to 9999, so it is left out")
		}
		*t = time.Time{}
	}
}

// language also takes the name of a locale, such as "en_US.UTF-8".
func (r *repairer) language(tag *string) {
	if r.string("Language", tag); *tag == "" || valid.Language(*tag) {
		return
	}
	locale, _, _ := strings.Cut(strings.TrimSpace(*tag), ".")
	if locale = strings.ReplaceAll(locale, "_", "-"); valid.Language(locale) {
		r.note(Warning, "bad-language", "Language", "%s is not a language tag, so it is written as %s", *tag, locale)
		*tag = locale
		return
	}
	r.note(Warning, "bad-language", "Language", "%s is not a language tag such as en or pt-BR, so it is left out", *tag)
	*tag = ""
}

func (r *repairer) person(p Person) (_ Person, keep bool) {
	if p == r.soundPerson { // most items have the author of the one before
		return p, p.Name != ""
	}
	repaired, keep := r.personAt(inList, p)
	if repaired == p {
		r.soundPerson = p
	}
	return repaired, keep
}

// personFields names the fields of a Person, in a list or as the Webmaster.
type personFields struct{ name, email, url string }

var (
	inList      = &personFields{"Name", "Email", "URL"}
	asWebmaster = &personFields{"Webmaster.Name", "Webmaster.Email", "Webmaster.URL"}
)

func (r *repairer) personAt(fields *personFields, p Person) (_ Person, keep bool) {
	r.string(fields.name, &p.Name)
	r.string(fields.email, &p.Email)
	r.url(fields.url, &p.URL)
	if given := p.Email; given != "" && !valid.Email(given) {
		var name string
		if name, p.Email = parseEmail(given); p.Email == "" {
			r.note(Warning, "bad-email", fields.email, "%s is not an address that feeds allow, so it is not written as one", given)
			name = given
		} else {
			r.note(Warning, "bad-email", fields.email, "%s is not a bare address, so it is written as %s", given, p.Email)
		}
		p.Name = cmp.Or(p.Name, name)
	}
	if p.Name == "" && p != (Person{}) {
		p.Name = cmp.Or(p.Email, p.URL)
		r.note(Warning, "missing", fields.name, "there is no name, so the address stands in")
	}
	return p, p.Name != ""
}

// parseEmail finds the address in forms such as "Ann <ann@example.com>".
func parseEmail(s string) (name, address string) {
	a, err := mail.ParseAddress(strings.TrimPrefix(strings.TrimSpace(s), "mailto:"))
	if err != nil {
		return "", ""
	}
	address, ok := valid.ASCIIEmail(a.Address)
	if !ok {
		return "", ""
	}
	return strings.TrimSpace(chars.Clean(a.Name)), address
}

func (r *repairer) category(c Category) (_ Category, keep bool) {
	r.string("Term", &c.Term)
	r.string("Scheme", &c.Scheme)
	r.string("Label", &c.Label)
	if c.Term == "" && c.Label != "" {
		r.note(Warning, "missing", "Term", "there is no term, so the label stands in")
		c.Term, c.Label = c.Label, ""
	}
	return c, c.Term != ""
}

func (r *repairer) hub(url string) (_ string, keep bool) {
	r.url("", &url)
	return url, url != ""
}

func (r *repairer) enclosure(e Enclosure) (_ Enclosure, keep bool) {
	if chars.IsBlank(e.URL) && e != (Enclosure{}) {
		r.note(Warning, "missing", "URL", "there is no URL, so the enclosure is left out")
	}
	if r.url("URL", &e.URL); e.URL == "" {
		return e, false
	}
	r.string("Title", &e.Title)
	if r.mediaType(&e.Type); e.Type == "" {
		e.Type = mediaTypeOf(e.URL)
		r.note(Warning, "missing", "Type", "there is no media type, so %s stands in, by the URL's extension", e.Type)
	}
	if e.Size <= 0 {
		r.note(Warning, "missing", "Size", "the size is unknown, so it is 0 where the format needs one")
		e.Size = 0
	}
	if e.Duration < 0 {
		r.note(Warning, "negative", "Duration", "it is negative, so it is left out")
		e.Duration = 0
	}
	return e, true
}

func (r *repairer) mediaType(t *string) {
	if *t = strings.TrimSpace(*t); *t != "" && !valid.MediaType(*t) {
		r.note(Warning, "bad-type", "Type", "%s is not a media type such as audio/mpeg, so it is not used", *t)
		*t = ""
	}
}

// links repairs a list of links that stands beside the given alternate and
// self links. Atom allows one self link, and one alternate link of each type.
func (r *repairer) links(list *[]Link, alternate, self string) {
	if len(*list) == 0 {
		return
	}
	first := map[Link]string{{Rel: "alternate", Type: "text/html"}: alternate, {Rel: "self"}: self}
	repairEach(r, "Links", list, func(r *repairer, l Link) (_ Link, keep bool) {
		if chars.IsBlank(l.URL) && l != (Link{}) {
			r.note(Warning, "missing", "URL", "there is no URL, so the link is left out")
		}
		if r.url("URL", &l.URL); l.URL == "" {
			return l, false
		}
		r.string("Title", &l.Title)
		r.mediaType(&l.Type)
		if l.Rel = strings.TrimSpace(l.Rel); !valid.Word(l.Rel) && !uri.IsIRI(l.Rel) {
			if l.Rel != "" {
				r.note(Warning, "bad-rel", "Rel", "%s is neither one word nor a URL, so it is written as related", l.Rel)
			}
			l.Rel = "related"
		}
		kind := Link{Rel: l.Rel}
		if l.Rel == "alternate" {
			kind.Type = cmp.Or(l.Type, "text/html")
		} else if l.Rel != "self" {
			return l, true
		}
		switch first[kind] {
		case "":
			first[kind] = l.URL
		case l.URL:
			return l, false
		default:
			r.note(Warning, "bad-rel", "Rel", "there is already such a link as %s, so this one is written as related", l.Rel)
			l.Rel = "related"
		}
		return l, true
	})
}
