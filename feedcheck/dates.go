package feedcheck

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/fieldpath"
)

// clockSkew is how far ahead a publisher's clock may be without remark.
const clockSkew = 10 * time.Minute

// checkDates finds the dates that are missing, in the future or out of order.
func checkDates(c *feed.Channel, f feed.Format, now time.Time) (found []feed.Problem) {
	warn := func(code, path, message string) {
		found = append(found, feed.Problem{Severity: feed.Warning, Code: code, Path: path, Message: message})
	}
	isFuture := func(t time.Time) bool { return t.After(now.Add(clockSkew)) }
	future := func(at string, published, updated time.Time) {
		field, t := "Published", published
		if !isFuture(t) {
			field, t = "Updated", updated
		}
		if isFuture(t) {
			warn("future-date", at+field, fmt.Sprintf("%q is in the future, so readers hide it or keep it on top until then; check the time zone, or publish it when it is due", feed.FormatISO8601(t)))
		}
	}
	const noUpdated = "there is no date of the last change, which Atom requires, so readers cannot tell when there is one; add it"

	var dated []int
	anyFuture := false
	for i, it := range c.Items {
		at := fieldpath.Item(i, "") + "."
		future(at, it.Published, it.Updated)
		anyFuture = anyFuture || isFuture(it.Published) || isFuture(it.Updated)
		switch t := firstDate(it); {
		case t.IsZero():
			warn("no-date", at+"Published", "the item has no date, so readers date it by when they first saw it; add one")
			continue
		case !isFuture(t):
			dated = append(dated, i)
		}
		if isAtom(f) && it.Updated.IsZero() {
			warn("no-date", at+"Updated", noUpdated)
		}
	}
	if !anyFuture { // or else the channel's date is likely that item's
		future("", c.Published, c.Updated)
	}
	if isAtom(f) && c.Updated.IsZero() {
		warn("no-date", "Updated", noUpdated)
	}
	return append(found, checkOrder(c.Items, dated)...)
}

// checkOrder looks at the items with the given indexes. They should go from
// new to old, either by publication or by their last change.
func checkOrder(items []feed.Item, indexes []int) (found []feed.Problem) {
	sorted := func(date func(feed.Item) time.Time, direction int) bool {
		return slices.IsSortedFunc(indexes, func(a, b int) int { return direction * date(items[a]).Compare(date(items[b])) })
	}
	if sorted(firstDate, -1) || sorted(lastDate, -1) {
		return nil
	}
	if sorted(firstDate, +1) {
		return []feed.Problem{{
			Severity: feed.Info, Code: "out-of-order", Path: "Items",
			Message: "the items go from old to new, so readers that take only the first few miss new ones; put the newest first",
		}}
	}
	for n, i := range indexes[1:] {
		if before := indexes[n]; firstDate(items[i]).After(firstDate(items[before])) {
			found = append(found, feed.Problem{
				Severity: feed.Warning, Code: "out-of-order", Path: fieldpath.Item(i, "Published"),
				Message: "it is newer than " + fieldpath.Item(before, "") + " above it, so readers that keep the feed's order, or stop at an item they know, bury or miss it; put the newest first",
			})
		}
	}
	return found
}

func firstDate(it feed.Item) time.Time { return cmp.Or(it.Published, it.Updated) }
func lastDate(it feed.Item) time.Time  { return cmp.Or(it.Updated, it.Published) }
