package httpcache

import (
	"bytes"
	"net/http"
	"slices"
	"strings"
)

// asksForDelta reports whether the client accepts a delta.
//
// A shared cache that revalidates its copy sends its own ETag with a client's
// A-IM, and a delta from that would lose entries for the client. So responses
// to such requests are private and vary by A-IM, and a cache has no copy to
// revalidate. CDNs may ignore Vary, so they get no deltas of public documents.
func (c *Cache) asksForDelta(r *http.Request, k key) bool {
	cachedByCDN := k.public && len(r.Header["Cdn-Loop"]) > 0
	return c.Deltas && !cachedByCDN && accepts(r.Header["A-Im"], "feed")
}

// delta returns b without the entries that the client has, and the ETag that
// tells which those are. It returns nil if the client must get the whole of b.
func (c *Cache) delta(r *http.Request, b *body) (delta *body, baseETag string) {
	// Newsboat forgets that its user deleted an entry as soon as a response
	// lacks it, so after a delta the next whole feed would bring it back unread.
	if b.lists == nil || strings.Contains(strings.ToLower(r.UserAgent()), "newsboat") {
		return nil, ""
	}
	for tag := range elements(r.Header["If-None-Match"]) {
		etag, _ := parseETag(strings.TrimPrefix(tag, "W/"))
		id := digestOf(slices.Concat(etag[:], b.etag[:]))
		base, delta := c.storedBody(etag), c.storedBody(id)
		if delta == nil && base != nil && base.lists != nil {
			delta = newBody(id, Document{Body: b.without(base), Header: b.header})
			c.mu.Lock()
			c.keepBody(delta)
			c.mu.Unlock()
		}
		if delta != nil {
			return delta, tag
		}
	}
	return nil, ""
}

// without returns the bytes of b, less the entries that base has too.
func (b *body) without(base *body) []byte {
	known := map[string]bool{}
	for _, entry := range base.entries() {
		known[string(entry)] = true
	}
	entries := b.entries()
	var out []byte
	end := 0
	for _, list := range b.lists {
		out = append(out, b.data[end:list[0]]...)
		start := len(out)
		for i, entry := range entries {
			switch part := b.data[list[i]:list[i+1]]; {
			case known[string(entry)]:
			case len(out) == start:
				out = append(out, trimComma(part)...)
			default:
				out = append(out, part...)
			}
		}
		end = list[len(list)-1]
	}
	return append(out, b.data[end:]...)
}

// entries returns the entries of a body that has lists, without their commas.
func (b *body) entries() [][]byte {
	list := b.lists[len(b.lists)-1]
	entries := make([][]byte, len(list)-1)
	for i := range entries {
		entries[i] = trimComma(b.data[list[i]:list[i+1]])
	}
	return entries
}

func trimComma(entry []byte) []byte { return bytes.TrimPrefix(entry, []byte(",")) }
