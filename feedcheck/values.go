package feedcheck

import (
	"slices"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/podcast"
)

// checkValues runs Channel.Check, and for a podcast the rules of directories.
// It keeps from Check what the reader and the content models have already
// dealt with, which would take most of the time.
func checkValues(c *feed.Channel, f feed.Format, isPodcast bool) (found []feed.Problem) {
	var show []feed.Extension
	var episodes []podcast.Episode
	// Directories require three iTunes tags. A show with only one, such as
	// itunes:block, is in no directory, so its subscribers lose nothing by their rules.
	isUnlisted := len(itunesTags(c)) == 1
	if isPodcast {
		show, episodes, found = decodePodcast(c, f)
	}
	c.Extensions = slices.DeleteFunc(c.Extensions, isModuleElement)
	for i := range c.Items {
		it := &c.Items[i]
		it.Extensions = slices.DeleteFunc(it.Extensions, isModuleElement)
		if len(it.Enclosures) > 0 {
			it.Enclosures[0].Duration = 0 // it came from one of those, and Check would miss it
		}
	}
	found = append(c.Check(f), found...)

	c.Extensions = append(c.Extensions, show...)
	for i := range episodes {
		c.Items[i].Extensions = append(c.Items[i].Extensions, &episodes[i])
	}
	for _, p := range checkExtensions(show, feed.Scope{Format: f, Channel: c}, -1) {
		if isUnlisted {
			p.Severity = min(p.Severity, feed.Warning)
		}
		found = append(found, p)
	}
	return found
}

// isModuleElement reports whether x is an element that stands in for no field.
func isModuleElement(x feed.Extension) bool {
	el, ok := x.(feed.Element)
	return ok && el.Space.URI != ns.Atom.URI && el.Space.URI != ns.Atom03.URI
}
