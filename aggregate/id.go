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
	Key      string `json:"key"`                // a UUID of its source's ID for it
	Detail   string `json:"detail"`             // a digest of its link, title, file and date
	Headline uint64 `json:"headline,omitempty"` // of its title and date, if its ID is a URL
	ID       string `json:"id"`                 // unique in its source

	Seen     time.Time `json:"seen"`              // when it first came
	Updated  time.Time `json:"updated,omitzero"`  // the earliest, if it has no Published
	Backlog  bool      `json:"backlog,omitempty"` // it came undated, in its source's first response
	ServedV1 bool      `json:"served,omitempty"`  // version 1 of the folder says that it was served

	mergeInfo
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
	date := feed.FormatISO8601(r.Published)
	detail := uuid.New(space, r.Link, r.Title, firstURL(r.Enclosures), date)
	if r.Link == "" { // there is too little to know it by without its ID
		detail = uuid.New(detail, r.ID)
	}
	p := &post{Key: uuid.New(space, r.ID).URN(), Detail: detail.String()[:18]}
	p.ID = p.Key
	if len(r.ID) <= maxURL && isGlobal(r.ID) {
		p.ID = strings.Clone(r.ID) // or it would keep the whole document in memory
	}
	p.setDates(r)
	return p
}

// setDates sets the fields that keep a post in place when it is edited or its permalink changes.
func (p *post) setDates(r *record) {
	if r.Published.IsZero() {
		p.Updated = r.Updated
	}
	if uri.IsWeb(r.ID) && !r.date().IsZero() {
		p.Headline = hash(feed.FormatISO8601(r.date()), r.Title)
	}
}

// inherit replaces each post that came before with that earlier post, brought
// up to date, and makes the IDs of the others unique. It returns the earlier
// posts that have left.
//
// A source may repeat an ID or change it, and may edit everything else. So a post is
// matched by both its Key and its Detail if possible, and otherwise by either. A new
// permalink changes both, and leaves only the Headline.
func inherit(posts, before []*post) (left []*post) {
	type identity struct {
		key, detail string
		headline    uint64
	}
	matched := map[*post]bool{}
	for _, identify := range []func(*post) identity{
		func(p *post) identity { return identity{key: p.Key, detail: p.Detail} },
		func(p *post) identity { return identity{detail: p.Detail} },
		func(p *post) identity { return identity{key: p.Key} },
		func(p *post) identity { return identity{headline: p.Headline} },
	} {
		free := map[identity][]*post{}
		for _, old := range before {
			if id := identify(old); !matched[old] && id != (identity{}) {
				free[id] = append(free[id], old)
			}
		}
		for i, p := range posts {
			if olds := free[identify(p)]; len(olds) > 0 && !matched[p] {
				old := olds[0]
				free[identify(p)] = olds[1:]
				old.Key, old.Detail, old.Headline = p.Key, p.Detail, p.Headline
				old.mergeInfo = p.mergeInfo
				if old.Updated.IsZero() || p.Updated.Before(old.Updated) {
					old.Updated = p.Updated
				}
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
