package feed

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/feed/feed/internal/sqlvalue"
)

// Archive n holds the keys from n*Size up to (n+1)*Size. Counting keys and
// not rows is what keeps an item in its archive when another is deleted.

var archiveMarker = Element{Space: Namespace{"fh", "http://purl.org/syndication/history/1.0"}, Name: "archive"}

func (h *history) fillArchive(page string) error {
	if page == "" {
		// The newest span may have a single item, too few for a reader that polls.
		return h.addSpans(h.rows(nil, 2*h.Size+1), math.MaxInt64, 3)
	}
	rows, err := h.batch(nil, 1)
	var newest int64
	if err == nil && len(rows) > 0 {
		newest, err = h.span(rows[0])
	}
	if err != nil {
		return err
	}
	n, err := strconv.ParseInt(page, 10, 64)
	if err != nil || n < 0 || n >= newest { // the newest span is not finished
		return fmt.Errorf("%w: no archive %q", ErrNotFound, page)
	}
	h.link("current", "")
	if n+1 < newest {
		h.link("next-archive", strconv.FormatInt(n+1, 10))
	}
	h.becomePage(page)
	h.channel.Extensions = append(slices.Clip(h.channel.Extensions), archiveMarker)
	return h.addSpans(h.rows(sqlvalue.Cursor{(n + 1) * int64(h.Size)}, h.Size+1), n, 1)
}

// addSpans adds the rows of count spans, of which the given one is the first,
// and links to the archive of the row after them.
func (h *history) addSpans(all iter.Seq2[keyedItem, error], span int64, count int) error {
	isArchive := count == 1
	var rows []keyedItem
	for row, err := range all {
		if err != nil {
			return err
		}
		n, err := h.span(row)
		switch {
		case err != nil:
			return err
		case n > span, len(rows) > 0 && row.key.String() == rows[len(rows)-1].key.String():
			return errors.New("feed: the queries of an archived Pager must order by a unique Key, descending")
		case n < span:
			span = n
			count--
		}
		scheduled := row.isScheduled(h.now)
		if scheduled && !isArchive {
			count = 2 // this span is not finished either
		}
		if count == 0 {
			h.link("prev-archive", strconv.FormatInt(n, 10))
			break
		}
		if scheduled && isArchive {
			return fmt.Errorf("feed: the scheduled post with key %v is already in an archive, where readers will miss it; number posts in the order of publication", row.key)
		}
		rows = append(rows, row)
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
