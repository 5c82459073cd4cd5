package feedread

import (
	"math"
	"net/mail"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed"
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

// lacksZone reports whether a date in ISO 8601 has a time of day, but no zone.
func lacksZone(s string) bool {
	_, clock, _ := strings.Cut(s, "T")
	return clock != "" && !strings.ContainsAny(clock, "Zz+-")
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
	switch {
	case err != nil:
		t, err = dates.Parse(s)
	case style == rfc822:
		return t
	case lacksZone(s):
		r.warn(codes.OddDate, line, field,
			"%q has no time zone, so readers differ by hours; "+
				"it is read as UTC; add Z or an offset", s)
		return t
	case style == iso8601, isRFC3339(s):
		return t
	}
	if err != nil {
		r.warn(codes.BadDate, line, field,
			"%q cannot be read as a date (%q), so readers make one up; "+
				"it is left out; write it like %q", s, err.Error(), example)
		return time.Time{}
	}
	r.warn(codes.OddDate, line, field,
		"%q is not a date as the format defines it, so some readers miss it; "+
			"it is read as %q; write it like %q", s, feed.FormatISO8601(t), example)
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
		r.warn(codes.BadNumber, line, field,
			"%q is not a whole number, so readers ignore it; it is left out; write digits only", s)
		return 0
	}
	return n
}

// duration reads "754", "12:34" or "0:12:34". It may be absent.
func (r *reader) duration(line int, s string) time.Duration {
	d, ok := dates.ParseDuration(s)
	if !ok && strings.TrimSpace(s) != "" {
		r.warn(codes.BadNumber, line, "Enclosures",
			"%q is not a duration, so readers ignore it; "+
				"it is left out; write the number of seconds", s)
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
	following := s.parts[i+1:]
	rest, n := text(s.parts[i].Node), 0
	for ; rest != ""; n++ {
		if n == len(following) || following[n].key != "dc:contributor" {
			return
		}
		name := text(following[n].Node)
		if rest == name {
			rest = ""
		} else if after, ok := strings.CutPrefix(rest, name+", "); ok {
			rest = after
		} else {
			return
		}
	}
	if n > 1 {
		s.parts[i].done = true
		for j := range n {
			following[j].key = "dc:creator"
		}
	}
}

// mailbox reads a person in RSS.
func (s *scope) mailbox(n *xmltree.Node, field string) feed.Person {
	if n.Child("name") != nil {
		s.warn(codes.BadPerson, n.Line, field,
			"%q is written as in Atom, which RSS readers miss; "+
				"write an address and a name in brackets, or use dc:creator", n.String())
		return s.author(n)
	}
	p := parseMailbox(text(n))
	if p.Email == "" && p.Name != "" {
		s.warn(codes.NoEmail, n.Line, field,
			"%q has no email address, which RSS requires here and validators insist on; "+
				"it is read as a name; use dc:creator", p.Name)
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
