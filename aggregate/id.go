package aggregate

import (
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/uuid"
)

// The IDs that this file derives must never change, or the merged feed's
// subscribers would see old posts again.

// A post stands for an item of a source. Its JSON is part of the stored format.
type post struct {
	Key     string    `json:"key"`               // a UUID of its source's ID for it
	Detail  string    `json:"detail"`            // a digest of its link, title, file and date
	ID      string    `json:"id"`                // in the merged feed
	Seen    time.Time `json:"seen"`              // when it first came
	Backlog bool      `json:"backlog,omitempty"` // it had no date, and came with its source's first response
	Served  bool      `json:"served,omitempty"`  // it has been in the merged feed

	facts
}

// isGlobal reports whether an ID is meant to be unique beyond its own feed.
func isGlobal(id string) bool {
	has := func(prefix string) bool { return strings.HasPrefix(id, prefix) }
	return (uri.IsWeb(id) || has("tag:") || has("urn:uuid:") || has("yt:")) && uri.IsIRI(id)
}

// space returns the namespace of the UUIDs of a source's posts. A new
// password, or a new token in the query, does not change it.
func (s *Source) space() uuid.UUID {
	if s.URL == "" {
		return uuid.New(uuid.URL, "file:"+filepath.ToSlash(filepath.Clean(s.File)))
	}
	return uuid.New(uuid.URL, credentialsOf(s.URL).strip(s.URL))
}

// newPost returns the post of a record that has not yet been cleaned.
func newPost(r *record, space uuid.UUID) *post {
	detail := uuid.New(space, r.Link, r.Title, firstURL(r.Enclosures), feed.FormatISO8601(r.Published))
	if r.Link == "" { // there is too little to know it by without its ID
		detail = uuid.New(detail, r.ID)
	}
	p := &post{Key: uuid.New(space, r.ID).URN(), Detail: detail.String()[:18]}
	p.ID = p.Key
	if len(r.ID) <= maxURL && isGlobal(r.ID) {
		p.ID = strings.Clone(r.ID) // or it would keep the whole document in memory
	}
	return p
}

// inherit replaces each post that came before with that earlier post, brought
// up to date, and makes the IDs of the others unique. It returns the earlier
// posts that have left.
//
// A source may repeat an ID or change it, and may edit everything else. So a
// post is matched by both its Key and its Detail if possible, and otherwise by either.
func inherit(posts, before []*post) (left []*post) {
	matched := map[*post]bool{}
	for _, key := range []func(*post) [2]string{
		func(p *post) [2]string { return [2]string{p.Key, p.Detail} },
		func(p *post) [2]string { return [2]string{p.Detail} },
		func(p *post) [2]string { return [2]string{p.Key} },
	} {
		free := map[[2]string][]*post{}
		for _, old := range before {
			if !matched[old] {
				free[key(old)] = append(free[key(old)], old)
			}
		}
		for i, p := range posts {
			if olds := free[key(p)]; len(olds) > 0 && !matched[p] {
				old := olds[0]
				free[key(p)] = olds[1:]
				old.Key, old.Detail, old.facts = p.Key, p.Detail, p.facts
				posts[i], matched[old] = old, true
			}
		}
	}

	used := map[string]int{}
	for _, old := range before {
		used[old.ID] = 1
		if !matched[old] {
			left = append(left, old)
		}
	}
	for _, p := range posts {
		if id := p.ID; !matched[p] {
			for used[p.ID] > 0 {
				p.ID = uuid.New(uuid.URL, id, p.Detail, strconv.Itoa(used[id])).URN()
				used[id]++
			}
			used[p.ID] = 1
		}
	}
	return left
}

// otherID returns the ID for a post whose id belongs to a different post in another source.
func otherID(id string, p *post) string { return uuid.New(uuid.URL, id, p.Key).URN() }
