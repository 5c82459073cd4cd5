// Package convert prepares a feed that has been read for writing in another
// format, or at another address.
package convert

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/uuid"
)

// Prepare changes res.Channel into a copy to be written in the format to and
// served at self, which may be empty. Source is where the original came from.
// It returns what was repaired and what the format cannot carry.
func Prepare(res *feedread.Result, to feed.Format, source, self string) []feed.Problem {
	c := res.Channel
	if to != res.Format {
		res.FillFromModules()
	}
	disown(c, to, source)
	keepIDs(c, to)
	c.Self = self
	res.Problems = append(res.Problems, res.Conform(to)...)
	keepShowNotes(c, to)

	found := slices.DeleteFunc(c.Check(to), func(p feed.Problem) bool { return p.Code == codes.NoSelf })
	problems := res.Problems
	for _, p := range nameLostMarkup(c, found) {
		p.Line = res.Line(p.Path)
		problems = append(problems, p)
	}
	slices.SortStableFunc(problems, func(a, b feed.Problem) int { return a.Line - b.Line })
	for i := range problems {
		// An error would suggest that nothing was written.
		problems[i].Severity = min(problems[i].Severity, feed.Warning)
	}
	return problems
}

// keepShowNotes keeps the HTML in a podcast's description. RSS 2.0 has only
// plain text there, so the encoder would flatten it, but Apple allows markup.
func keepShowNotes(c *feed.Channel, to feed.Format) {
	isPodcast := slices.ContainsFunc(c.Extensions, func(x feed.Extension) bool {
		el, _ := x.(feed.Element)
		return el.Space.URI == ns.ITunes.URI
	})
	if isPodcast && to == feed.RSS2 && c.Description.IsHTML() {
		c.Extensions = append(c.Extensions, feed.Element{Name: "description", Text: c.Description.HTML()})
	}
}

// nameLostMarkup replaces the notes on each extension that is not carried,
// which know it only by its index, with one that gives their names.
func nameLostMarkup(c *feed.Channel, found []feed.Problem) []feed.Problem {
	lost := map[string]bool{}
	found = slices.DeleteFunc(found, func(p feed.Problem) bool {
		item, field := fieldpath.Split(p.Path)
		i, inner := fieldpath.Cut(field, "Extensions")
		if i < 0 || inner != "" || p.Code != codes.NotCarried {
			return false
		}
		list := c.Extensions
		if item >= 0 {
			list = c.Items[item].Extensions
		}
		switch x := list[i].(type) {
		case feed.Element:
			lost[strings.TrimPrefix(x.Space.Prefix+":"+x.Name, ":")] = true
		case feed.Member:
			lost[x.Name] = true
		default:
			return false
		}
		return true
	})
	if len(lost) == 0 {
		return found
	}
	return append(found, feed.Problem{
		Severity: feed.Info, Code: codes.NotCarried, Path: "Extensions",
		Message: "the format cannot carry " + strings.Join(slices.Sorted(maps.Keys(lost)), ", "),
	})
}

// disown removes all that would send a copy's subscribers to the original:
// its address, and the hubs that push it. Links to its other pages go too if
// they repeat its query, which may be a subscriber's token.
func disown(c *feed.Channel, to feed.Format, source string) {
	self := c.Self
	if link := uri.Resolve(uri.Resolve("", self), c.Link); !uri.HasHost(link) {
		// Self was the feed's only address, and so its identity.
		c.Link = uri.Resolve(uri.Resolve("", uri.WithoutQuery(self)), "/")
		if c.ID == "" && to != feed.JSON {
			c.ID = uuid.New(uuid.URL, self).URN()
		}
	} else if !uri.HasHost(c.Link) {
		c.Link = link
	}
	claims := func(rel, url string) bool {
		rel = strings.ToLower(path.Base(strings.TrimSpace(rel))) // it may be IANA's URL for the word
		if ns.IsPaging(rel) {
			return url == self && !ns.IsStep(rel) || sharesQuery(url, self, source)
		}
		return rel == "self" || rel == "hub"
	}
	c.Self, c.Hubs = "", nil
	c.Links = slices.DeleteFunc(c.Links, func(l feed.Link) bool { return claims(l.Rel, l.URL) })
	c.Extensions = slices.DeleteFunc(c.Extensions, func(x feed.Extension) bool {
		switch x := x.(type) {
		case feed.Member:
			name := strings.ToLower(strings.TrimPrefix(x.Name, "_"))
			return name == "feed_url" || name == "hubs"
		case feed.Element:
			switch strings.ToLower(x.Name) {
			case "link":
				return claims(attr(x, "rel"), attr(x, "href"))
			case "cloud":
				return attr(x, "domain") != ""
			case "info":
				return strings.Contains(x.Space.URI, "feedburner")
			case "new-feed-url":
				return true
			}
		}
		return false
	})
}

// sharesQuery reports whether url has a parameter of any of the addresses.
func sharesQuery(url string, addresses ...string) bool {
	params := func(address string) []string {
		_, query, _ := strings.Cut(address, "?")
		return strings.FieldsFunc(query, func(r rune) bool { return r == '&' })
	}
	return slices.ContainsFunc(addresses, func(address string) bool {
		return slices.ContainsFunc(params(address), func(p string) bool { return slices.Contains(params(url), p) })
	})
}

func attr(el feed.Element, name string) string {
	for _, a := range el.Attrs {
		if strings.EqualFold(a.Name, name) {
			return a.Value
		}
	}
	return ""
}

// keepIDs gives an item with no ID its link as the original spelt it, which
// is what subscribers know it by. The encoder would use the escaped link.
func keepIDs(c *feed.Channel, to feed.Format) {
	uses := map[string]int{}
	for _, it := range c.Items {
		uses[it.Link]++
		if it.ID != it.Link {
			uses[it.ID]++
		}
	}
	scope := feed.Scope{Format: to, Channel: c}
	for i := range c.Items {
		if it := &c.Items[i]; it.ID == "" && uses[it.Link] == 1 && uri.HasHost(it.Link) && scope.ID(it.Link) == it.Link {
			it.ID = it.Link
		}
	}
}
