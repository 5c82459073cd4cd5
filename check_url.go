package feed

import (
	"strings"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/valid"
)

// checkURL reports how a URL has been repaired, and whether the result is likely to be wrong.
func (r *repairer) checkURL(field, given, url string) {
	ref := uri.Trim(given)
	switch mistake := valid.URLMistake(ref); {
	case url == "":
		r.note(Warning, codes.BadURL, field,
			"%s cannot be made a safe, valid URL, so it is left out", given)
	case mistake != "":
		r.note(Warning, codes.OddURL, field, "%s probably leads nowhere, because "+mistake, given)
	case url == given:
	case uri.Scheme(ref) != "":
		r.note(Info, codes.EscapedURL, field,
			"%s is not a valid URL, so it is written as %s", given, url)
	case lacksScheme(ref, r.base):
		r.note(Warning, codes.MissingScheme, field, "%s has no scheme, "+
			"so it is taken for a path and written as %s; put https:// before it", given, url)
	case r.base == r.site && lacksSlash(ref, r.site):
		r.note(Warning, codes.MissingSlash, field, "%s is written as %s, because the channel's "+
			"Link has no final slash; add that slash, or start this URL with one", given, url)
	default:
		r.note(Info, codes.RelativeURL, field, "%s is relative, so it is written as %s", given, url)
	}
	namesHost := uri.Scheme(ref) != "" || strings.HasPrefix(ref, "//")
	if r.isPublic && namesHost && r.isLocal(url) {
		r.noteLocal(field, url)
	}
}

// checkRelative reports the first URL in HTML that lacks its scheme, and so is taken for a path.
func (r *repairer) checkRelative(field, html string) {
	for token := range htmlscan.Tokens(html) {
		for name, value := range token.Attrs() {
			ref := uri.Trim(value)
			if htmlscan.HoldsURL(name) && uri.Scheme(ref) == "" && lacksScheme(ref, r.base) {
				r.note(Warning, codes.MissingScheme, field, "its HTML has %s, "+
					"which has no scheme, so it is taken for a path; put https:// before it", value)
				return
			}
		}
	}
}

// url reports a link or an enclosure that is not on the web.
func (k checker) url(field, url string) {
	if url != "" && !uri.IsWeb(url) {
		k.note(Warning, codes.NotWeb, field,
			"%s is not an http or https address, so many readers will not open it; give one", url)
	}
}

// newFeedURL reports an itunes:new-feed-url that leads away from the feed. It is
// easily left in a feed that has been copied from another host.
func (k checker) newFeedURL(self string, x *extras) {
	for el := range x.XML.Elements() {
		to := strings.TrimSpace(el[0].Text)
		if self != "" && el.Is(ns.ITunes, "new-feed-url") && uri.Key(to) != uri.Key(self) {
			k.note(Warning, codes.NewFeedURL, "Show.NewFeedURL",
				"%s is not the feed's own address, so podcast apps leave this feed for that one; "+
					"remove it, unless the show has moved there", uri.Redact(to))
		}
	}
}

// hasLocalURL reports whether an attribute's URL, or any in a srcset, is local.
func (r *report) hasLocalURL(name, value string) bool {
	if !isName(name, "srcset") {
		return r.isLocal(value)
	}
	for c := range htmlscan.Srcset(value) {
		if r.isLocal(c.URL) {
			return true
		}
	}
	return false
}

// isLocal is the function isLocal, but remembers the last public site. Most URLs
// repeat it, so that saves an eighth of checking a blog.
func (r *report) isLocal(url string) bool {
	if r.publicSite != "" && strings.HasPrefix(url, r.publicSite) {
		return false
	}
	if isLocal(url) {
		return true
	}
	_, rest, _ := strings.Cut(url, "://")
	if _, path, ok := strings.Cut(rest, "/"); ok {
		r.publicSite = url[:len(url)-len(path)]
	}
	return false
}

func (p place) noteLocal(field, url string) {
	p.note(Warning, codes.LocalURL, field, "%s is on the subscriber's own machine, "+
		"so it is a dead link in a public feed; use the public address", url)
}
