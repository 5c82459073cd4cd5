package feedread

import (
	"math"
	"net/mail"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/dates"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// This file reads dates, numbers and people.

// A dateStyle is the standard that a date should follow.
type dateStyle int

const (
	iso8601 dateStyle = iota
	rfc3339           // the form of ISO 8601 that has every part
	rfc822
)

func (s *scope) dateOf(p *part, field string) time.Time {
	style := iso8601
	if strings.HasPrefix(p.key, "rss:") {
		style = rfc822
	} else if p.Space == ns.Atom.URI {
		style = rfc3339
	}
	return s.date(p.Line, field, text(p.Node), style)
}

// isRFC3339 reports whether a date in ISO 8601 has every part, in the usual spelling.
func isRFC3339(s string) bool {
	return len(s) >= len("2006-01-02T15:04:05Z") &&
		s[7] == '-' && s[10] == 'T' && s[16] == ':' && s[19] != ',' &&
		(s[len(s)-1] == 'Z' || s[len(s)-3] == ':')
}

// date reads a date in any spelling, and reports one that is not in the given style.
func (r *reader) date(line int, field, s string, style dateStyle) time.Time {
	s = strings.TrimSpace(s)
	if s == "" {
		return time.Time{}
	}
	strict, example := dates.ParseISO8601, "2006-01-02T15:04:05Z"
	if style == rfc822 {
		strict, example = dates.ParseRFC822, "Mon, 02 Jan 2006 15:04:05 +0000"
	}
	t, err := strict(s)
	if err == nil && style == rfc822 {
		return t
	}
	_, clock, _ := strings.Cut(s, "T")
	if err == nil && clock != "" && !strings.ContainsAny(clock, "Zz+-") {
		r.note(feed.Warning, codes.OddDate, line, field,
			"%q has no time zone, so readers differ by hours; it is read as UTC; add Z or an "+
				"offset", s)
		return t
	}
	if err == nil && (style != rfc3339 || isRFC3339(s)) {
		return t
	}
	if err != nil {
		t, err = dates.Parse(s)
	}
	if err != nil {
		r.note(feed.Warning, codes.BadDate, line, field,
			"%q cannot be read as a date (%q), so readers make one up; it is left out; write it "+
				"like %q",
			s, err.Error(), example)
		return time.Time{}
	}
	r.note(feed.Warning, codes.OddDate, line, field,
		"%q is not a date as the format defines it, so some readers miss it; it is read as %q; "+
			"write it like %q",
		s, feed.FormatISO8601(t), example)
	return t
}

// number reads a count, which may be absent.
func (r *reader) number(line int, field, s string) int64 {
	s = strings.TrimSpace(s)
	if s == "" {
		return 0
	}
	n, err := strconv.ParseInt(strings.TrimSuffix(s, ".0"), 10, 64)
	if err != nil || n < 0 {
		r.note(feed.Warning, codes.BadNumber, line, field,
			"%q is not a whole number, so readers ignore it; it is left out; write digits only", s)
		return 0
	}
	return n
}

// duration reads "754", "12:34" or "0:12:34". It may be absent.
func (r *reader) duration(line int, s string) time.Duration {
	d, ok := bind.Seconds.Read(s)
	if !ok && strings.TrimSpace(s) != "" {
		r.note(feed.Warning, codes.BadNumber, line, "Enclosures",
			"%q is not a duration, so readers ignore it; it is left out; write the number of "+
				"seconds", s)
	}
	return d
}

// minutes returns n minutes, or the longest duration if that is too many.
func minutes(n int64) time.Duration {
	if n > math.MaxInt64/int64(time.Minute) {
		return math.MaxInt64
	}
	return time.Duration(n) * time.Minute
}

// creator reads a name. Some feeds give an email address with it, as in RSS's author.
func (s *scope) creator(n *xmltree.Node) feed.Person {
	name := s.plain(n, "Authors")
	if p := parseMailbox(name); p.Name != "" && p.Email != "" {
		return p
	}
	return feed.Person{Name: name}
}

// separateCreators looks for what the encoder writes for several authors: one
// dc:creator with all their names, followed by a dc:contributor for each. It
// has those read as the authors. Any other name is never split at its commas.
func (s *scope) separateCreators() {
	i := slices.IndexFunc(s.parts, func(p part) bool { return p.key == "dc:creator" })
	if i < 0 {
		return
	}
	rest, ok, n := text(s.parts[i].Node), true, 0
	following := s.parts[i+1:]
	for ; ok && rest != "" && n < len(following) && following[n].key == "dc:contributor"; n++ {
		if rest, ok = strings.CutPrefix(rest, text(following[n].Node)); ok && rest != "" {
			rest, ok = strings.CutPrefix(rest, ", ")
		}
	}
	if ok && rest == "" && n > 1 {
		s.parts[i].done = true
		for j := range n {
			following[j].key = "dc:creator"
		}
	}
}

// mailbox reads a person in RSS.
func (s *scope) mailbox(n *xmltree.Node, field string) feed.Person {
	if n.Child("name") != nil {
		s.note(feed.Warning, codes.BadPerson, n.Line, field,
			"%q is written as in Atom, which RSS readers miss; write an address and a name in "+
				"brackets, or use dc:creator", n.String())
		return s.author(n)
	}
	p := parseMailbox(text(n))
	if p.Email == "" && p.Name != "" {
		s.note(feed.Warning, codes.NoEmail, n.Line, field,
			"%q has no email address, which RSS requires here and validators insist on; it is "+
				"read as a name; use dc:creator", p.Name)
	}
	return p
}

// parseMailbox reads "ann@example.com (Ann)", "Ann <ann@example.com>",
// "Ann (ann@example.com)", or an address or a name alone.
func parseMailbox(s string) feed.Person {
	if !strings.Contains(s, "@") || len(s) > 1000 {
		return feed.Person{Name: s}
	}
	if address := strings.TrimPrefix(s, "mailto:"); isAddress(address) {
		return feed.Person{Email: address}
	}
	if before, inside, ok := strings.Cut(s, "("); ok && strings.HasSuffix(inside, ")") {
		before = strings.TrimPrefix(strings.TrimSpace(before), "mailto:")
		inside = inside[:len(inside)-1]
		if isAddress(before) {
			return feed.Person{Name: inside, Email: before}
		}
		if isAddress(inside) {
			return feed.Person{Name: before, Email: inside}
		}
	}
	if a, err := mail.ParseAddress(s); err == nil {
		return feed.Person{Name: a.Name, Email: a.Address}
	}
	return feed.Person{Name: s}
}

func isAddress(s string) bool {
	local, domain, _ := strings.Cut(s, "@")
	hasParts := local != "" && domain != "" && !strings.Contains(domain, "@")
	return hasParts && !strings.ContainsAny(s, " \t\n\r<>(),")
}
