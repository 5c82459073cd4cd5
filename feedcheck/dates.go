package feedcheck

import (
	"cmp"
	"slices"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
	"github.com/feed/feed/internal/problems"
)

// clockSkew is how far ahead a publisher's clock may be without a warning.
const clockSkew = 10 * time.Minute

// checkItems finds a feed with no items, and the dates that are missing, in the
// future, implausibly old or out of order.
func (l *problemList) checkItems(now time.Time) {
	c := l.res.Channel
	if len(c.Items) == 0 && problems.CutOff(l.res.Problems) == nil {
		l.warn(codes.NoItems, -1, "Items", "the feed has no items, "+
			"so subscribers have nothing to read; check the query that fills it")
	}
	isFuture := func(t time.Time) bool { return t.After(now.Add(clockSkew)) }
	checkFuture := func(item int, published, updated time.Time) bool {
		field, t := "Published", published
		if !isFuture(t) {
			field, t = "Updated", updated
		}
		if isFuture(t) {
			l.warn(codes.FutureDate, item, field, quoteDate(t)+" is in the future, "+
				"so readers hide the item or keep it on top until then; check the time zone, "+
				"or publish it when it is due")
		}
		return isFuture(t)
	}

	dateField := "Published"
	if l.res.Format == feed.Atom || l.res.Format == feed.Atom03 {
		dateField = "Updated" // the one that it requires
	}
	var dated []int
	anyFuture := false
	for i := range c.Items {
		it := &c.Items[i]
		anyFuture = checkFuture(i, it.Published, it.Updated) || anyFuture
		switch t := firstDate(it); {
		case t.IsZero():
			l.warn(codes.NoDate, i, dateField,
				"the item has no date, so readers date it by when they first saw it; add one")
		case t.Year() <= 1970: // where a date that was never set ends up
			l.warn(codes.OldDate, i, "Published", quoteDate(t)+" is probably a placeholder, "+
				"and readers sort the item last; give the real date")
		case !isFuture(t):
			dated = append(dated, i)
		}
	}
	if !anyFuture { // otherwise the channel's date is likely to be that item's
		checkFuture(-1, c.Published, c.Updated)
	}
	l.checkOrder(dated)
}

func quoteDate(t time.Time) string { return `"` + feed.FormatISO8601(t) + `"` }

// checkOrder looks at the items with the given indexes. They should go from
// new to old, either by publication or by their last change.
func (l *problemList) checkOrder(indexes []int) {
	items := l.res.Channel.Items
	sorted := func(date func(*feed.Item) time.Time, direction int) bool {
		return slices.IsSortedFunc(indexes, func(a, b int) int {
			return direction * date(&items[a]).Compare(date(&items[b]))
		})
	}
	if sorted(firstDate, -1) || sorted(lastDate, -1) {
		return
	}
	if sorted(firstDate, +1) {
		l.add(feed.Problem{
			Severity: feed.Info, Code: codes.OutOfOrder, Path: "Items",
			Message: "the items go from old to new, so readers that take only the first few " +
				"miss new ones; put the newest first",
		})
		return
	}
	for n, i := range indexes[1:] {
		if before := indexes[n]; firstDate(&items[i]).After(firstDate(&items[before])) {
			l.warn(codes.OutOfOrder, i, "Published", "it is newer than "+fieldpath.Item(before, "")+
				" above it, so readers that keep the feed's order, or stop at an item they know, "+
				"bury or miss it; put the newest first")
		}
	}
}

func firstDate(it *feed.Item) time.Time { return cmp.Or(it.Published, it.Updated) }
func lastDate(it *feed.Item) time.Time  { return cmp.Or(it.Updated, it.Published) }
