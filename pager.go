package feed

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed/internal/chars"
	"github.com/feed/feed/internal/sqlvalue"
)

// A Pager serves a long history as linked pages (RFC 5005).
//
// A page starts after the key of a row, not at an offset. So the last of a
// million rows costs no more than the first, and a reader that follows the
// links sees each item once even while posts are being added.
type Pager struct {
	Size int // items on a page, not counting scheduled ones, which a Handler holds back

	// Key names the columns by which the queries order their rows. Together
	// they must be unique and never NULL. They may be columns of the item, or
	// extra ones. Their values show in the pages' addresses.
	Key []string

	// First selects the newest rows. Its last parameter is the limit:
	//
	//	SELECT id, title, url FROM posts ORDER BY id DESC LIMIT ?
	First string

	// Next selects the rows after a key. Its last parameters are the key's
	// values and then the limit:
	//
	//	SELECT id, title, url FROM posts WHERE id < ? ORDER BY id DESC LIMIT ?
	Next string

	// Archived makes the pages archives, whose addresses and items never
	// change, so that a reader can stop at one that it has seen. The Key must
	// be one column that counts up in the order of publication. Each archive
	// holds a span of Size keys, and the feed itself holds the newest two spans.
	Archived bool

	Scanner Scanner // for more columns
}

// Fill adds to c the items of the page that r asks for, and links to the
// other pages. The args come first among each query's parameters.
//
// The pages' addresses are c.Self with the parameter "before" or "archive"
// added; with no Self, they have the request's path on the host of c.Link.
// An address that names no page gives [ErrNotFound].
func (p Pager) Fill(r *http.Request, c *Channel, db Querier, args ...any) error {
	switch {
	case p.Size < 1, len(p.Key) == 0, p.First == "", p.Next == "":
		return errors.New("feed: a Pager needs a Size, a Key, and the queries First and Next")
	case p.Archived && len(p.Key) > 1:
		return errors.New("feed: the Key of an archived Pager must be one column of integers")
	}
	h := history{Pager: p, ctx: r.Context(), db: db, args: args, channel: c, now: time.Now(), param: "before"}
	if p.Archived {
		h.param = "archive"
	}
	h.address = feedAddress(r, c, h.param)
	page := r.URL.Query().Get(h.param)
	if p.Archived {
		return h.fillArchive(page)
	}
	return h.fillPage(page)
}

// A history is one call of Fill.
type history struct {
	Pager
	ctx     context.Context
	db      Querier
	args    []any
	channel *Channel
	now     time.Time
	address string // of the feed itself
	param   string // what names a page in its address
}

// A keyedItem is a row.
type keyedItem struct {
	Item
	key sqlvalue.Cursor
}

func (h *history) fillPage(page string) error {
	var after sqlvalue.Cursor
	if page != "" {
		if after = sqlvalue.ParseCursor(page); len(after) != len(h.Key) {
			return fmt.Errorf("%w: no page %q", ErrNotFound, page)
		}
	}
	var rows []keyedItem
	room := h.Size
	for row, err := range h.rows(after, h.Size+1) {
		if err != nil {
			return h.explain(err, after, page)
		}
		if room == 0 {
			last := rows[len(rows)-1].key
			if err := h.checkBoundary(last, row.key); err != nil {
				return err
			}
			h.link("next", last.String())
			break
		}
		if rows = append(rows, row); !row.isScheduled(h.now) {
			room--
		}
	}
	if page != "" {
		h.link("first", "")
		h.becomePage(page)
	}
	h.add(rows)
	return nil
}

// explain returns ErrNotFound in place of the error of a query, if the cause
// is an address with a key that the table's columns cannot hold. Drivers have
// no common error for that, so it compares two queries that ask for no rows.
func (h *history) explain(err error, after sqlvalue.Cursor, page string) error {
	if after == nil {
		return err
	}
	takes := func(key sqlvalue.Cursor) bool {
		_, err := h.batch(key, 0)
		return err == nil
	}
	if rows, _ := h.batch(nil, 1); len(rows) > 0 && !takes(after) && takes(rows[0].key) {
		return fmt.Errorf("%w: no page %q", ErrNotFound, page)
	}
	return err
}

// checkBoundary makes sure that the page after the key last will start with
// the row that has the key next, since otherwise readers would lose items unseen.
func (h *history) checkBoundary(last, next sqlvalue.Cursor) error {
	if last.String() == next.String() {
		return fmt.Errorf("feed: Pager.Key %q is the same in two rows; add a unique column, such as the ID", h.Key)
	}
	if !last.HasTime() {
		return nil
	}
	// SQLite compares dates as text, and its drivers need not spell a time as
	// the table does. Asking for the row is the only way to know.
	rows, err := h.batch(last, h.Size)
	if err != nil {
		return err
	}
	has := func(key sqlvalue.Cursor) bool {
		return slices.ContainsFunc(rows, func(r keyedItem) bool { return r.key.String() == key.String() })
	}
	if has(last) || !has(next) {
		return fmt.Errorf("feed: Pager.Next does not go on where a page ends; in SQLite, select a date that is in Key %q as CAST(... AS TEXT)", h.Key)
	}
	return nil
}

// rows yields the newest rows, or those after a key, for as long as they are
// wanted. It asks for limit of them at a time.
func (h *history) rows(after sqlvalue.Cursor, limit int) iter.Seq2[keyedItem, error] {
	return func(yield func(keyedItem, error) bool) {
		for {
			rows, err := h.batch(after, limit)
			if err != nil {
				yield(keyedItem{}, err)
				return
			}
			for _, row := range rows {
				if !yield(row, nil) {
					return
				}
			}
			if len(rows) < limit {
				return
			}
			after = rows[limit-1].key
		}
	}
}

// batch runs one query.
func (h *history) batch(after sqlvalue.Cursor, limit int) ([]keyedItem, error) {
	query := h.First
	if after != nil {
		query = h.Next
	}
	var rows []keyedItem
	var keyErr error
	err := h.scanner().eachRow(h.ctx, h.db, query, slices.Concat(h.args, after, []any{limit}), func(r *sqlRow) bool {
		row := keyedItem{Item: r.item}
		if row.key, keyErr = h.keyOf(r); keyErr == nil && after != nil && row.key.String() == after.String() {
			keyErr = errors.New("feed: Pager.Next returns the row that it should start after; compare with <, not <=")
		}
		rows = append(rows, row)
		return keyErr == nil && len(rows) < limit
	})
	return rows, errors.Join(err, keyErr)
}

// scanner returns a Scanner that passes over the columns that are only keys.
func (p Pager) scanner() Scanner {
	columns := map[string]func(*Item, string) error{}
	for _, name := range p.Key {
		if _, ok := builtinByKey[columnKey(name)]; !ok {
			columns[columnKey(name)] = nil
		}
	}
	for name := range p.Scanner.Columns {
		delete(columns, columnKey(name))
	}
	maps.Copy(columns, p.Scanner.Columns)
	return Scanner{columns}
}

func (p Pager) keyOf(r *sqlRow) (key sqlvalue.Cursor, err error) {
	for _, name := range p.Key {
		i := slices.IndexFunc(r.names, func(s string) bool { return columnKey(s) == columnKey(name) })
		if i < 0 {
			return nil, fmt.Errorf("feed: the query does not select %q, which is in Pager.Key", name)
		}
		if key, err = key.Append(&r.values[i]); err != nil {
			return nil, fmt.Errorf("feed: column %q of Pager.Key: %w", name, err)
		}
	}
	return key, nil
}

func (h *history) add(rows []keyedItem) {
	items := slices.Clip(h.channel.Items) // the channel may be a copy of one that is shared
	for _, row := range rows {
		items = append(items, row.Item)
	}
	h.channel.Items = items
}

func (h *history) link(rel, page string) {
	h.channel.Links = append(slices.Clip(h.channel.Links), Link{Rel: rel, URL: h.url(page)})
}

// becomePage gives the channel a page's address, and keeps its identity.
func (h *history) becomePage(page string) {
	c := h.channel
	if c.Self != "" {
		if explicitID(c.ID) == "" && chars.IsBlank(c.Link) {
			c.ID = h.address
		}
		c.Self = h.url(page)
	}
	c.Hubs = nil // nothing is ever announced for a page
}

func (h *history) url(page string) string {
	switch {
	case page == "":
		return h.address
	case strings.Contains(h.address, "?"):
		return h.address + "&" + h.param + "=" + url.QueryEscape(page)
	}
	return h.address + "?" + h.param + "=" + url.QueryEscape(page)
}

// feedAddress returns the address of the feed, less the parameter that names a page.
func feedAddress(r *http.Request, c *Channel, param string) string {
	address := resolve(c.base(), c.Self)
	if address == "" {
		address = strings.TrimSuffix(resolve(c.base(), "/"), "/") + target(r)
	}
	address, _, _ = strings.Cut(address, "#")
	address, query, _ := strings.Cut(address, "?")
	others := slices.DeleteFunc(strings.Split(query, "&"), func(s string) bool {
		return s == "" || strings.HasPrefix(s, param+"=")
	})
	if len(others) == 0 {
		return address
	}
	return address + "?" + strings.Join(others, "&")
}
