package feedread

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// maxBase is the length of the longest URL that is used as a base.
const maxBase = 2048

// absolute returns s as a URL that can be a base, or "".
func absolute(s string) string {
	if len(s) > maxBase {
		return ""
	}
	s = uri.Resolve("", s)
	if !uri.HasHost(s) || uri.IsScript(s) {
		return ""
	}
	return s
}

// originOf returns the scheme and host of an absolute URL, or "". Unlike uri.Host
// it keeps the letter case, because a feed's ID may be derived from the result.
func originOf(s string) string {
	origin, _ := uri.CutOrigin(uri.WithoutUser(s))
	return origin
}

// fallbackBase returns the base for a URL that has no xml:base. In Atom that is
// the document's address. RSS defines none, and its feeds are often served from
// another host than their site, so the site's link comes first.
func (r *reader) fallbackBase() string {
	c := r.Channel
	if r.base.link == c.Link && r.base.self == c.Self && (c.Link != "" || c.Self != "") {
		return r.base.url
	}
	link, self := absolute(c.Link), uri.WithoutQuery(absolute(c.Self))
	r.base.link, r.base.self = c.Link, c.Self
	r.base.url = cmp.Or(link, r.origin, self)
	if r.isAtom() {
		r.base.url = cmp.Or(r.origin, self, link)
	}
	return r.base.url
}

// rebase returns the xml:base in force in n, given the one outside it.
func (r *reader) rebase(outer string, n *xmltree.Node) string {
	for _, a := range n.Attrs {
		if a.Local == "base" && a.Prefix == "xml" {
			return cmp.Or(absolute(r.resolve(cmp.Or(outer, r.fallbackBase()), a.Value)), outer)
		}
	}
	return outer
}

// resolve is uri.Resolve, within the limit on expansion. Past the limit it
// returns ref, and the document is refused.
func (r *reader) resolve(base, ref string) string {
	if !r.expand(2*urlCost(base) + percentCost(ref)) {
		return ref
	}
	return uri.Resolve(base, ref)
}

// resolveHTML is htmlscan.ResolveURLs, within the limit on expansion.
func (r *reader) resolveHTML(markup, base string) string {
	// The first test only saves the time of counting.
	each, left := 2*urlCost(base), r.maxExpanded-r.expanded
	if each*int64(len(markup)) > left && each*mostURLs(markup) > left {
		r.expand(each * mostURLs(markup))
		return markup
	}
	resolve := htmlscan.ResolveURLs
	if r.idFromText && r.index >= 0 {
		// The item's ID is derived from the result, which must therefore never
		// change, although other items keep their footnotes' links relative.
		resolve = htmlscan.ResolveAll
	}
	resolved := resolve(markup, base)
	r.expand(2 * int64(len(resolved)-len(markup)))
	return resolved
}

// mostURLs returns an upper bound on the number of URLs in HTML. Each follows an
// equals sign, or in a srcset a comma.
func mostURLs(markup string) int64 {
	return int64(strings.Count(markup, "=") + strings.Count(markup, ","))
}

// pageHTML returns markup that has no base of its own, with its URLs
// resolved against the page that it is from, if known.
func (r *reader) pageHTML(line int, field, markup, page string) feed.Text {
	base := cmp.Or(absolute(r.Channel.Link), r.fallbackBase())
	if uri.IsItemBase(page, base) {
		base = page
	}
	if base == "" {
		r.unresolved += mostURLs(markup)
		return feed.HTML(markup)
	}
	resolved := r.resolveHTML(markup, base)
	if resolved != markup {
		r.warn(codes.RelativeURL, line, field,
			"the HTML has relative URLs, which break in many readers; "+
				"they are resolved against %q; make them absolute", base)
	}
	return feed.HTML(resolved)
}

// url returns a URL from the element n as an absolute one.
func (s *scope) url(n *xmltree.Node, field, ref string) string {
	return s.address(n.Line, field, ref, s.rebase(s.base, n))
}

// address is addressFrom with the usual base.
func (r *reader) address(line int, field, ref, xmlBase string) string {
	return r.addressFrom(r.fallbackBase(), line, field, ref, xmlBase)
}

// pageAddress is like address, for a link to another page of the feed. That is
// served beside this one, even if the site is elsewhere.
func (r *reader) pageAddress(line int, ref, xmlBase string) string {
	base := cmp.Or(r.origin, uri.WithoutQuery(absolute(r.Channel.Self)), r.fallbackBase())
	return r.addressFrom(base, line, "Links", ref, xmlBase)
}

// addressFrom returns ref as an absolute URL, if there is a base to make it one.
// An absolute URL is left as it is, for Check to judge.
func (r *reader) addressFrom(base string, line int, field, ref, xmlBase string) string {
	ref = uri.Trim(strings.TrimSpace(ref))
	if n := len(ref); n > 2 && (ref[0] == '"' || ref[0] == '\'') && ref[n-1] == ref[0] {
		r.warn(codes.QuotedURL, line, field,
			"%q is in quotation marks, so readers cannot follow it; remove them", ref)
		ref = uri.Trim(ref[1 : n-1])
	}
	isAbsolute := uri.Scheme(ref) != ""
	switch {
	case isAbsolute && uri.IsScript(chars.Clean(ref)):
		r.warn(codes.ScriptURL, line, field,
			"%q would run a script, so careful readers drop it, as this one does; "+
				"link to a page", ref)
		return ""
	case isAbsolute, ref == "":
		return ref
	case xmlBase != "":
		return r.resolve(xmlBase, ref)
	}
	resolved := r.resolve(base, ref)
	if strings.HasPrefix(ref, "www.") {
		resolved = "http://" + ref
	} else if resolved == "" && strings.HasPrefix(ref, "//") {
		resolved = "https:" + ref
	}
	if resolved == "" {
		r.unresolved++
		r.warn(codes.RelativeURL, line, field,
			"%q is relative, with nothing to resolve it against, so readers may not find it; "+
				"make it absolute", ref)
		return ref
	}
	severity := feed.Warning
	if r.isAtom() && r.origin != "" { // Atom allows this
		severity = feed.Info
	}
	r.note(severity, codes.RelativeURL, line, field,
		"%q is relative, and readers resolve it differently; "+
			"it is read as %q; make it absolute", ref, resolved)
	return resolved
}

// complete gives the channel the link and the title that every format needs.
func (r *reader) complete() {
	c := r.Channel
	link, self := uri.Resolve("", c.Link), uri.Resolve("", c.Self)
	lacksRSSLink := c.Link == "" && (r.Format == feed.RSS1 || r.Format == feed.RSS2)
	aboutLink := func(code string) func(feed.Problem) bool {
		return func(p feed.Problem) bool { return p.Code == code && p.Path == "Link" }
	}
	if !uri.HasHost(link) && !uri.HasHost(self) {
		home := cmp.Or(r.nearestSite(), "https://feed.invalid/")
		link = cmp.Or(absolute(uri.Resolve(home, c.Link)), home)
		c.Link = link
		// The problem below replaces the one about a relative link.
		r.found = slices.DeleteFunc(r.found, aboutLink(codes.RelativeURL))
		r.warn(codes.NoLink, r.ChannelLine, "Link",
			"the feed has no absolute link, so readers cannot lead to the site; "+
				quote(c.Link)+" is used instead; add one")
	} else if lacksRSSLink && !slices.ContainsFunc(r.found, aboutLink(codes.ScriptURL)) {
		r.warn(codes.NoLink, r.ChannelLine, "Link",
			"the feed has no link, so readers cannot lead to the site; add one")
	}
	if chars.IsBlank(chars.Clean(c.Title)) {
		_, host, _ := strings.Cut(cmp.Or(originOf(link), originOf(self)), "://")
		c.Title = cmp.Or(host, "Untitled")
		r.warn(codes.NoTitle, r.ChannelLine, "Title",
			"the feed has no title, so subscribers see only an address; "+
				quote(c.Title)+" is used instead; add one")
	}
}

// nearestSite returns the home page for the first web address in the feed, or "".
func (r *reader) nearestSite() string {
	c := r.Channel
	home := homePage(r.origin, c.ID)
	for i := 0; i < len(c.Items) && home == ""; i++ {
		it := &c.Items[i]
		home = homePage(it.Link, it.ID)
		if home == "" && len(it.Enclosures) > 0 {
			home = homePage(it.Enclosures[0].URL)
		}
	}
	return cmp.Or(home, homePage(c.Logo, c.Icon))
}

// homePage returns the root of the site of the first web address given, or "".
func homePage(addresses ...string) string {
	for _, a := range addresses {
		if home := originOf(absolute(a)) + "/"; uri.IsWeb(home) && absolute(home) != "" {
			return home
		}
	}
	return ""
}
