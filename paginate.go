package feed

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
)

// Paginate adds to c the page of items that r asks for, and links to the first
// and next pages (RFC 5005). It is for items from any source; [Pager] does the
// same for SQL queries.
//
// The cursor is "" for the first page, and otherwise a value that page returned
// as next; next is "" on the last page. A cursor is usually the key of a page's
// last item. It comes back in a URL, so a client can send any text: page should
// return [ErrNotFound] for one it cannot read.
//
// If a page ends in a scheduled item, Paginate adds the following page to it,
// so that no link gives away that item's key.
//
// A page's URL is the feed's own with the parameter "before" added. If c has
// no Self, that is the request's path on the host of c.Link. After an error, c
// is unchanged.
func Paginate(r *http.Request, c *Channel,
	page func(cursor string) (items []Item, next string, err error)) error {
	urls := newPageURLs(r, c, "before")
	cursor := r.URL.Query().Get(urls.param)
	var items []Item
	next := cursor
	for calls := 1; ; calls++ {
		more, after, err := page(next)
		switch {
		case err != nil:
			return err
		case after != "" && after == next:
			return errors.New("feed: a page's next cursor is its own cursor, " +
				"so readers would never reach the end")
		case calls > 1000:
			return errors.New("feed: over 1,000 pages in a row end in a scheduled item")
		}
		items, next = append(items, more...), after
		if next == "" || len(items) == 0 || !items[len(items)-1].isScheduled(time.Now()) {
			break
		}
	}
	var links []Link
	if next != "" {
		links = append(links, urls.link("next", next))
	}
	if cursor != "" {
		links = append(links, urls.link("first", ""))
	}
	urls.fill(c, cursor, items, links)
	return nil
}

// pageURLs makes the URLs of a feed's pages.
type pageURLs struct {
	feed  string // the URL of the feed itself
	param string // the query parameter that names a page
}

func newPageURLs(r *http.Request, c *Channel, param string) pageURLs {
	address := resolve(c.base(), c.self())
	if address == "" {
		address = strings.TrimSuffix(resolve(c.base(), "/"), "/") + target(r)
	}
	address, _, _ = strings.Cut(address, "#")
	namesPage := func(s string) bool { return strings.HasPrefix(s, param+"=") }
	return pageURLs{uri.WithoutParams(address, namesPage), param}
}

// link returns a link to a page, or to the feed itself if page is "".
func (u pageURLs) link(rel, page string) Link {
	switch {
	case page == "":
		return Link{Rel: rel, URL: u.feed}
	case strings.Contains(u.feed, "?"):
		return Link{Rel: rel, URL: u.feed + "&" + u.param + "=" + url.QueryEscape(page)}
	}
	return Link{Rel: rel, URL: u.feed + "?" + u.param + "=" + url.QueryEscape(page)}
}

// fill makes c the given page. It writes to none of c's slices, since c may be
// a copy of a channel that requests share.
func (u pageURLs) fill(c *Channel, page string, items []Item, links []Link) {
	c.Items = slices.Concat(c.Items, items)
	c.Links = slices.Concat(c.Links, links)
	if page == "" {
		return
	}
	if c.self() != "" {
		if chars.IsBlank(chars.Clean(c.ID)) && chars.IsBlank(c.Link) {
			c.ID = u.feed // the feed's ID came from its URL, and every page must share it
		}
		c.Self = u.link("self", page).URL
	}
	// A hub announces changes to the feed itself, never to a page.
	c.Hubs = nil
	c.Links = slices.DeleteFunc(c.Links, func(l Link) bool {
		return l.Rel == "hub" || (l.Rel == "self" && l.Type == "")
	})
	// A self link with a type stays, since only it can name a profile such as OPDS.
	if i := slices.IndexFunc(c.Links, func(l Link) bool { return l.Rel == "self" }); i >= 0 {
		c.Links[i].URL, c.Self = c.Self, ""
	}
}
