package feed

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/uri"
)

// keys reports the risks of item IDs that are not IRIs, such as primary keys.
func (k checker) keys(c *Channel) {
	if c.IDPrefix != "" {
		if !uri.IsIRI(c.IDPrefix + "1") {
			k.note(Warning, codes.OddID, "IDPrefix", "%s is not the start of a URI such as "+
				"tag:example.com,2025:post/, so each ID is a UUID of it and the key", c.IDPrefix)
		}
		return
	}
	hasKey := func(it Item) bool {
		id := explicitID(it.ID)
		return id != "" && !uri.IsIRI(id) && replacedID(it.Extensions, k.format) == ""
	}
	if k.format.needsIRI() && c.ID == "" && slices.ContainsFunc(c.Items, hasKey) {
		k.note(Info, codes.UnpinnedID, "ID", "in this format the items' IDs are made from the "+
			"channel's address, so readers show every post again if that changes, even from http "+
			"to https; set Channel.ID to "+
			strconv.Quote(cmp.Or(c.Link, c.Self))+" and never change it")
	}
	hasLocalKey := func(it Item) bool { return hasKey(it) && !isRandom(it.ID) }
	if i := slices.IndexFunc(c.Items, hasLocalKey); i >= 0 {
		risk := "some readers let another site's post with that ID replace yours"
		if k.format.needsIRI() {
			risk = "in this format a post gets another ID in each of your feeds"
		}
		k.note(Info, codes.BareID, "IDPrefix", "an ID such as %s is unique only on your site, so "+
			risk+"; give a new feed an IDPrefix, but do not add one if the feed already has "+
			"subscribers, who would see every post again", c.Items[i].ID)
	}
}

// replacedID returns the text of the Element that format f writes in place of an ID, or "".
func replacedID(extensions []Extension, f Format) string {
	for _, x := range extensions {
		el, _ := x.(Element)
		if p, ok := x.(*Element); ok && p != nil {
			el = *p
		}
		switch {
		case f == RSS2 && el.Name == "guid" && el.Space.URI == "",
			f == Atom && el.Name == "id" && el.Space.URI == ns.Atom.URI,
			f == Atom03 && el.Name == "id" && el.Space.URI == ns.Atom03.URI:
			return el.Text
		}
	}
	return ""
}

// withReplacedIDs returns c with the item IDs that Elements write, so that it is
// those that are compared.
func withReplacedIDs(c *Channel, f Format) *Channel {
	written := c
	for i := range c.Items {
		if id := replacedID(c.Items[i].Extensions, f); id != "" {
			if written == c {
				written = new(*c)
				written.Items = slices.Clone(c.Items)
			}
			written.Items[i].ID = id
		}
	}
	return written
}

// isRandom reports whether an ID looks like a UUID or a hash, which no other site will have.
func isRandom(id string) bool {
	return len(id) >= 32 && strings.Trim(id, "0123456789abcdefABCDEF-") == ""
}
