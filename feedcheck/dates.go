package feedcheck

import (
	"cmp"
	"slices"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/fieldpath"
)

// clockSkew is how far ahead a publisher's clock may be without a warning.
const clockSkew = 10 * time.Minute

const noUpdated = "there is no date of the last change, which Atom requires, " +
	"so readers cannot tell when it changes; add one"

// checkDates finds the dates that are missing, in the future, implausibly old or out of order.
func checkDates(c *feed.Channel, f feed.Format, now time.Time) (found []feed.Problem) {
	warn := func(code string, item int, field, message string) {
		path := fieldpath.Item(item, field)
		found = append(found, feed.Problem{Severity: feed.Warning, Code: code, Path: path, Message: message})
	}
	isFuture := func(t time.Time) bool { return t.After(now.Add(clockSkew)) }
	checkFuture := func(item int, published, updated time.Time) bool {
		field, t := "Published", published
		if !isFuture(t) {
			field, t = "Updated", updated
		}
		if isFuture(t) {
			warn(codes.FutureDate, item, field, quoteDate(t)+" is in the future, so readers hide the item or keep it "+
				"on top until then; check the time zone, or publish it when it is due")
		}
		return isFuture(t)
	}

	var dated []int
	anyFuture := false
	for i := range c.Items {
		it := &c.Items[i]
		anyFuture = checkFuture(i, it.Published, it.Updated) || anyFuture
		switch t := firstDate(it); {
		case t.IsZero():
			warn(codes.NoDate, i, "Published", "the item has no date, so readers date it by when they first saw it; add one")
			continue
		case t.Year() <= 1970: // where a date that was never set ends up
			warn(codes.OldDate, i, "Published", quoteDate(t)+" is probably a placeholder, and readers sort the item "+
				"last; give the real date")
		case !isFuture(t):
			dated = append(dated, i)
		}
		if isAtom(f) && it.Updated.IsZero() {
			warn(codes.NoDate, i, "Updated", noUpdated)
		}
	}
	if !anyFuture { // otherwise the channel's date is likely to be that item's
		checkFuture(-1, c.Published, c.Updated)
	}
	if isAtom(f) && c.Updated.IsZero() {
		warn(codes.NoDate, -1, "Updated", noUpdated)
	}
	return append(found, checkOrder(c.Items, dated)...)
}

func quoteDate(t time.Time) string { return `"` + feed.FormatISO8601(t) + `"` }

// checkOrder looks at the items with the given indexes. They should go from
// new to old, either by publication or by their last change.
func checkOrder(items []feed.Item, indexes []int) (found []feed.Problem) {
	sorted := func(date func(*feed.Item) time.Time, direction int) bool {
		return slices.IsSortedFunc(indexes, func(a, b int) int {
			return direction * date(&items[a]).Compare(date(&items[b]))
		})
	}
	if sorted(firstDate, -1) || sorted(lastDate, -1) {
		return nil
	}
	if sorted(firstDate, +1) {
		return []feed.Problem{{
			Severity: feed.Info, Code: codes.OutOfOrder, Path: "Items",
			Message: "the items go from old to new, so readers that take only the first few miss new ones; " +
				"put the newest first",
		}}
	}
	for n, i := range indexes[1:] {
		if before := indexes[n]; firstDate(&items[i]).After(firstDate(&items[before])) {
			found = append(found, feed.Problem{
				Severity: feed.Warning, Code: codes.OutOfOrder, Path: fieldpath.Item(i, "Published"),
				Message: "it is newer than " + fieldpath.Item(before, "") + " above it, so readers that keep the " +
					"feed's order, or stop at an item they know, bury or miss it; put the newest first",
			})
		}
	}
	return found
}

func firstDate(it *feed.Item) time.Time { return cmp.Or(it.Published, it.Updated) }
func lastDate(it *feed.Item) time.Time  { return cmp.Or(it.Updated, it.Published) }
