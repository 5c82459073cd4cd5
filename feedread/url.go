package feedread

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/htmlscan"
	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/xmltree"
)

// maxBase bounds a base or a namespace, whose cost is paid again at each use.
const maxBase = 2048

// absolute returns s as a URL that can be a base, or "".
func absolute(s string) string {
	if len(s) > maxBase {
		return ""
	}
	if s = uri.Resolve("", s); !uri.HasHost(s) || uri.IsScript(s) {
		return ""
	}
	return s
}

// split returns the scheme and host of an absolute URL, and its path.
func split(s string) (site, path string) {
	if i := strings.IndexAny(s, "?#"); i >= 0 {
		s = s[:i]
	}
	scheme, rest, ok := strings.Cut(s, "://")
	if !ok {
		return "", ""
	}
	host, path, _ := strings.Cut(rest, "/")
	return scheme + "://" + host[strings.LastIndexByte(host, '@')+1:], "/" + path
}

// public returns an absolute URL without its user and query, which may be secret.
func public(s string) string {
	site, path := split(s)
	return site + path
}

// fallbackBase returns the base of a URL that has no xml:base. Atom's is the
// document's address. RSS defines none, and its feeds often live on another
// host than the site that they mean.
func (r *reader) fallbackBase() string {
	if c := r.Channel; r.base.link != c.Link || r.base.self != c.Self || r.base.url == "" {
		link, self := absolute(c.Link), public(absolute(c.Self))
		r.base.link, r.base.self, r.base.url = c.Link, c.Self, cmp.Or(link, r.origin, self)
		if r.isAtom() {
			r.base.url = cmp.Or(r.origin, self, link)
		}
	}
	return r.base.url
}

// rebase returns the xml:base in force in n, given the one outside it.
func (r *reader) rebase(outer string, n *xmltree.Node) string {
	for _, a := range n.Attrs {
		if a.Local == "base" && a.Prefix == "xml" {
			return cmp.Or(absolute(uri.Resolve(cmp.Or(outer, r.fallbackBase()), a.Value)), outer)
		}
	}
	return outer
}

// resolve is uri.Resolve, within the room that is left. A short document
// with a long base and many relative URLs could otherwise fill the memory.
func (r *reader) resolve(base, ref string) string {
	if r.room < 0 {
		return ref
	}
	url := uri.Resolve(base, ref)
	r.room -= int64(len(url) - len(ref))
	return url
}

// resolveHTML is htmlscan.ResolveURLs, within the room that is left.
func (r *reader) resolveHTML(markup, base string) string {
	// Each URL follows an equals sign, or in a srcset a comma.
	if n := int64(len(base)); r.room < n*int64(len(markup)) && r.room < n*int64(strings.Count(markup, "=")+strings.Count(markup, ",")) {
		r.room = -1
		return markup
	}
	resolved := htmlscan.ResolveURLs(markup, base)
	r.room -= int64(len(resolved) - len(markup))
	return resolved
}

func (s *scope) url(n *xmltree.Node, field, ref string) string {
	return s.address(n.Line, field, ref, s.rebase(s.base, n))
}

// address returns ref as an absolute URL, if there is a base to make it one.
// An absolute URL is left as it is, for Check to judge.
func (r *reader) address(line int, field, ref, xmlBase string) string {
	if ref == "" || uri.IsPlain(ref) {
		return ref
	}
	ref = uri.Trim(strings.TrimSpace(ref))
	if n := len(ref); n > 2 && (ref[0] == '"' || ref[0] == '\'') && ref[n-1] == ref[0] {
		r.note(feed.Warning, "quoted-url", line, field, "%q is in quotation marks, so readers cannot follow it; remove them", ref)
		ref = uri.Trim(ref[1 : n-1])
	}
	if ref == "" {
		return ""
	}
	if uri.Scheme(ref) != "" {
		if uri.IsScript(chars.Clean(ref)) {
			r.note(feed.Warning, "script-url", line, field, "%q would run a script, so careful readers drop it, as this one does; link to a page", ref)
			return ""
		}
		return ref
	}
	if xmlBase != "" {
		return r.resolve(xmlBase, ref)
	}
	resolved := r.resolve(r.fallbackBase(), ref)
	if strings.HasPrefix(ref, "www.") {
		resolved = "http://" + ref
	} else if resolved == "" && strings.HasPrefix(ref, "//") {
		resolved = "https:" + ref
	}
	if resolved == "" {
		r.note(feed.Warning, "relative-url", line, field, "%q is relative, with nothing to resolve it against, so readers may not find it; make it absolute", ref)
		return ref
	}
	severity := feed.Warning
	if r.isAtom() && r.origin != "" { // as the standard has it
		severity = feed.Info
	}
	r.note(severity, "relative-url", line, field, "%q is relative, and readers differ on what to; it is read as %q; make it absolute", ref, resolved)
	return resolved
}

// complete gives the channel what every format needs.
func (r *reader) complete() {
	c := r.Channel
	if !uri.HasHost(uri.Resolve("", c.Link)) && !uri.HasHost(uri.Resolve("", c.Self)) {
		site := r.nearestSite()
		if site == "" {
			site = "https://feed.invalid/"
		}
		// This says all that there is to say of a link that is relative.
		r.found = slices.DeleteFunc(r.found, func(p feed.Problem) bool { return p.Code == "relative-url" && p.Path == "Link" })
		c.Link = cmp.Or(absolute(uri.Resolve(site, c.Link)), site)
		r.note(feed.Warning, "no-link", r.ChannelLine, "Link", "the feed has no absolute link, so readers cannot lead to the site; %q stands in; add one", c.Link)
	} else if c.Link == "" && (r.Format == feed.RSS1 || r.Format == feed.RSS2) {
		r.note(feed.Warning, "no-link", r.ChannelLine, "Link", "the feed has no link, so readers cannot lead to the site; add one")
	}
	if chars.IsBlank(chars.Clean(c.Title)) {
		site, _ := split(uri.Resolve("", c.Link))
		if site == "" {
			site, _ = split(uri.Resolve("", c.Self))
		}
		_, host, _ := strings.Cut(site, "://")
		c.Title = cmp.Or(host, "Untitled")
		r.note(feed.Warning, "no-title", r.ChannelLine, "Title", "the feed has no title, so subscribers see only an address; %q stands in; add one", c.Title)
	}
}

// nearestSite returns the home page of the first web address that the feed has to offer, or "".
func (r *reader) nearestSite() string {
	home := func(addresses ...string) string {
		for _, a := range addresses {
			if site, _ := split(absolute(a)); uri.IsWeb(site) && absolute(site+"/") != "" {
				return site + "/"
			}
		}
		return ""
	}
	c := r.Channel
	site := home(r.origin, c.ID)
	for i := 0; i < len(c.Items) && site == ""; i++ {
		it := &c.Items[i]
		if site = home(it.Link, it.ID); site == "" && len(it.Enclosures) > 0 {
			site = home(it.Enclosures[0].URL)
		}
	}
	return cmp.Or(site, home(c.Logo, c.Icon))
}
