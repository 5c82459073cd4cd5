package httpcache

import (
	"container/list"
	"context"
	"net/http"
	"time"
)

// A page is a loaded document. It does not change once other requests can see it.
type page struct {
	*body
	contentType string
	header      http.Header

	modified     time.Time // the Last-Modified date; zero if it has none
	lastModified string    // the same, formatted

	// These say when and for whom the page can be reused.
	generation uint64
	expires    time.Time // the end of its lifetime
	due        time.Time // Document.Expires
	version    string
	unset      []any // see values.keysUnset
}

// An answer is a page, and a moment at which it was its URL's latest.
type answer struct {
	*page
	now time.Time
}

// size returns roughly how much memory p takes, apart from its body's pieces.
func (p *page) size() int { return 1024 + len(p.version) + 8*len(p.entries)*(1+len(p.lists)) }

// setModified dates a page whose bytes are new. A date must stand for only one
// body, so if the previous page has taken this second, p gets the next. It is
// not sent before then, and until it is, a later page can take it over.
func (p *page) setModified(now, previous time.Time) {
	p.modified = now.Truncate(time.Second)
	if !previous.Before(p.modified) {
		p.modified = p.modified.Add(time.Second)
	}
	p.lastModified = p.modified.UTC().Format(http.TimeFormat)
}

// renew returns a copy of p that is yet to be stored. It looks up the values
// that the load of p did, so that the flight of ctx depends on them too.
func (p *page) renew(ctx context.Context) *page {
	allUnset(ctx, p.unset)
	return &page{body: p.body, contentType: p.contentType, header: p.header, due: p.due, version: p.version}
}

// A store holds pages up to a size in bytes, and evicts the least recently
// used. A piece that several pages share counts once.
type store struct {
	elements map[key]*list.Element
	order    list.List      // of stored, most recently used first
	users    map[*piece]int // how many pages have each piece
	size     int

	// forgotten is the latest date of any page that was removed. It stands in
	// for the previous date of a URL that has no page.
	forgotten time.Time
}

type stored struct {
	key  key
	page *page
}

func (s *store) get(k key) *page {
	e := s.elements[k]
	if e == nil {
		return nil
	}
	s.order.MoveToFront(e)
	return e.Value.(stored).page
}

// put stores a page. It reports false if the page is over the limit by itself.
func (s *store) put(k key, p *page, limit int) bool {
	if p.size()+p.body.size() > limit {
		return false
	}
	if s.elements == nil {
		s.elements, s.users = map[key]*list.Element{}, map[*piece]int{}
	}
	s.unlink(k)
	s.elements[k] = s.order.PushFront(stored{k, p})
	s.size += p.size()
	for _, piece := range p.pieces {
		if s.users[piece] == 0 {
			s.size += piece.size()
		}
		s.users[piece]++
	}
	for s.size > limit {
		s.remove(s.order.Back().Value.(stored).key)
	}
	return true
}

func (s *store) remove(k key) {
	if p := s.unlink(k); p != nil && p.modified.After(s.forgotten) {
		s.forgotten = p.modified
	}
}

// unlink takes out the page of k and returns it, or nil.
func (s *store) unlink(k key) *page {
	e := s.elements[k]
	if e == nil {
		return nil
	}
	delete(s.elements, k)
	p := s.order.Remove(e).(stored).page
	s.size -= p.size()
	for _, piece := range p.pieces {
		s.users[piece]--
		if s.users[piece] == 0 {
			delete(s.users, piece)
			s.size -= piece.size()
		}
	}
	return p
}
