package feed

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/feed/feed/internal/sqlvalue"
)

// Archive n holds the keys from n*Size up to (n+1)*Size. Counting keys and
// not rows is what keeps an item in its archive when another is deleted.

var archiveMarker = Element{Space: Namespace{"fh", "http://purl.org/syndication/history/1.0"}, Name: "archive"}

func (h *history) fillArchive(page string) error {
	if page == "" {
		rows, err := h.rows(nil, 2*h.Size+1)
		if err != nil || len(rows) == 0 {
			return err
		}
		// The newest span may have a single item, too few for a reader that polls.
		newest, err := h.span(rows[0])
		if err != nil {
			return err
		}
		return h.addSpans(rows, newest, 2)
	}

	rows, err := h.rows(nil, 1)
	if err != nil {
		return err
	}
	var newest int64
	if len(rows) > 0 {
		if newest, err = h.span(rows[0]); err != nil {
			return err
		}
	}
	n, err := strconv.ParseInt(page, 10, 64)
	if err != nil || n < 0 || n >= newest { // the newest span is not finished
		return fmt.Errorf("%w: no archive %q", ErrNotFound, page)
	}
	if rows, err = h.rows(sqlvalue.Cursor{(n + 1) * int64(h.Size)}, h.Size+1); err != nil {
		return err
	}
	h.link("current", "")
	if n+1 < newest {
		h.link("next-archive", strconv.FormatInt(n+1, 10))
	}
	h.becomePage(page)
	h.channel.Extensions = append(slices.Clip(h.channel.Extensions), archiveMarker)
	return h.addSpans(rows, n, 1)
}

// addSpans adds the rows of the first count spans, starting with the given
// one, and links to the archive of the row after them.
func (h *history) addSpans(rows []keyedItem, span int64, count int) error {
	for i, row := range rows {
		n, err := h.span(row)
		switch {
		case err != nil:
			return err
		case n > span, i > 0 && row.key.String() == rows[i-1].key.String():
			return errors.New("feed: the queries of an archived Pager must order by a unique Key, descending")
		case n < span:
			span = n
			count--
		}
		if count == 0 {
			h.link("prev-archive", strconv.FormatInt(n, 10))
			rows = rows[:i]
			break
		}
	}
	h.add(rows)
	return nil
}

func (h *history) span(row keyedItem) (int64, error) {
	key, ok := row.key.Serial()
	if !ok {
		return 0, fmt.Errorf("feed: the Key of an archived Pager must be an integer that is not negative, and %q is not", h.Key[0])
	}
	return key / int64(h.Size), nil
}
