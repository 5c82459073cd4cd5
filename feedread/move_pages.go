package feedread

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/problems"
	"github.com/feed/feed/internal/syntax/uri"
)

const (
	defaultMaxPages = 1000

	// maxSizeFactor limits all the pages together to so many times the size of
	// one document. It allows for items that pages repeat.
	maxSizeFactor = 4
)

// addPages adds the items of the pages that are older than the first.
func (m *move) addPages(ctx context.Context, c *Client, first *Response, opts MoveOptions) error {
	var queue []string
	queued := map[string]bool{uri.WithoutUser(first.URL): true, first.Channel.Self: true}
	follow := func(page *Response) {
		m.noteOldURLs(page)
		for _, url := range linksTo(page.Channel, "next", "prev-archive") {
			if key := uri.WithoutUser(url); !queued[key] { // so that a loop ends
				queued[key] = true
				queue = append(queue, uri.WithUser(url, page.URL))
			}
		}
	}
	follow(first)
	if len(linksTo(first.Channel, "previous", "prev", "next-archive")) > 0 {
		m.warn(codes.MorePages, "Links", "this is not the feed's first page, "+
			"so its newer items are left out; start at the URL that subscribers use")
	}
	if opts.OnePage {
		if len(queue) > 0 {
			m.warn(codes.MorePages, "Links", "the feed has more pages, which are left out")
		}
		return nil
	}
	if err := first.checkWhole(); err != nil {
		return fmt.Errorf("feedread: %w", err)
	}

	seen := map[itemKey]bool{}
	unseen(first.Channel.Items, seen)
	maxPages, size := cmp.Or(opts.MaxPages, defaultMaxPages), int64(0)
	for i := 0; i < len(queue); i++ {
		number := i + 2
		if number > maxPages {
			return errLimit("the feed has more than %d pages; raise MoveOptions.MaxPages", maxPages)
		}
		if opts.Progress != nil {
			opts.Progress(number-1, len(queue)+1)
		}
		page, err := c.getPage(ctx, queue[i])
		if err != nil {
			return fmt.Errorf("%w (page %d of the feed)", err, number)
		}
		limit := maxSizeFactor * page.parser.maxSize()
		if size += int64(len(page.body)); size > limit {
			return errLimit("the feed's pages have more than %d bytes together", limit)
		}
		follow(page.Response)
		added := unseen(page.Channel.Items, seen)
		if len(added) == 0 && len(page.Channel.Items) > 0 {
			m.warn(codes.MorePages, "Links", fmt.Sprintf("page %d only repeats earlier pages, "+
				"so the server may have left out older items", number))
		}
		m.Channel.Items = append(m.Channel.Items, added...)
		for _, p := range page.Problems { // their places are not in the first page
			p.Message = fmt.Sprintf("on page %d, line %d, %s", number, p.Line, p.Message)
			p.Line, p.Path = 0, ""
			m.Problems = append(m.Problems, p)
		}
	}
	return nil
}

// getPage is like Fetch, but a web page is an error. It would announce the
// feed's first page, and the move would end early as if at a loop.
func (c *Client) getPage(ctx context.Context, address string) (*document, error) {
	ctx, cancel := c.withTimeout(ctx)
	defer cancel()
	page, err := c.get(ctx, address, Validators{})
	if err != nil {
		return nil, err
	}
	if err := page.checkWhole(); err != nil {
		return nil, failed(page.URL, err)
	}
	return page, nil
}

// checkWhole returns an error if the end of the document was not read.
func (r *Result) checkWhole() error {
	if p := problems.CutOff(r.Problems); p != nil {
		return fmt.Errorf("the document breaks off at line %d, so items may be missing", p.Line)
	}
	return nil
}

func linksTo(c *feed.Channel, rels ...string) (urls []string) {
	for _, l := range c.Links {
		if slices.Contains(rels, relName(l.Rel)) {
			urls = append(urls, l.URL)
		}
	}
	return urls
}

// An itemKey is equal for two copies of one item.
type itemKey struct {
	id, link, title, file string
	summary, content      feed.Text
	published             int64
}

func keyOf(it *feed.Item) itemKey {
	if it.ID != "" {
		return itemKey{id: it.ID}
	}
	key := itemKey{
		link: it.Link, title: it.Title, summary: it.Summary, content: it.Content,
		published: it.Published.Unix(),
	}
	if len(it.Enclosures) > 0 {
		key.file = it.Enclosures[0].URL
	}
	return key
}

// unseen returns the items of a page that no earlier page has, and records them.
// Those pages are newer, so theirs is the version to keep (RFC 5005, section 4.2).
func unseen(page []feed.Item, seen map[itemKey]bool) []feed.Item {
	isSeen := func(it feed.Item) bool { return seen[keyOf(&it)] }
	page = slices.DeleteFunc(slices.Clone(page), isSeen)
	for i := range page {
		seen[keyOf(&page[i])] = true
	}
	return page
}
