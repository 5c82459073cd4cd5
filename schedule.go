package feed

import (
	"slices"
	"time"
)

// Due returns a copy of the channel without its scheduled items: those whose
// Published is after now. The copy is dated only from dates that have passed.
// A [Handler] and [Channel.WriteFile] do this themselves.
func (c *Channel) Due(now time.Time) *Channel {
	due, _ := c.holdBack(now)
	if len(due.Items) == len(c.Items) {
		due.Items = slices.Clone(c.Items)
	}
	return due
}

// holdBack is like Due, but the copy may share its Items with c. It also returns
// the time at which the result will next change, or zero if it will not.
func (c *Channel) holdBack(now time.Time) (due *Channel, next time.Time) {
	due, next = new(*c), c.nextDue
	var newest time.Time // of the dates that have passed
	hasScheduled, hasFutureEdit := false, false
	for i := range c.Items {
		it := &c.Items[i]
		switch {
		case it.isScheduled(now):
			hasScheduled, next = true, earlier(next, it.Published)
			if due.Updated.Equal(it.Updated) { // callers often date the channel by the newest row
				due.Updated = time.Time{}
			}
			if due.Published.Equal(it.Updated) {
				due.Published = time.Time{}
			}
		case it.Updated.After(now):
			hasFutureEdit, next = true, earlier(next, it.Updated)
			newest = newestDate(newest, []Item{{Published: it.Published}})
		default:
			newest = newestDate(newest, c.Items[i:i+1])
		}
	}
	if hasScheduled {
		isScheduled := func(it Item) bool { return it.isScheduled(now) }
		due.Items = slices.DeleteFunc(slices.Clone(c.Items), isScheduled)
	}
	for _, t := range [...]*time.Time{&due.Updated, &due.Published} {
		if t.After(now) {
			*t = time.Time{}
		}
	}
	if hasFutureEdit && due.Updated.IsZero() {
		// Otherwise the encoder would take the edit's date. The last resort is
		// a constant, since now would give new bytes every second.
		due.Updated = firstDate(firstDate(newest, due.Published), time.Unix(0, 0))
	}
	return due, next
}

// isScheduled reports whether the item's time is still to come. An item dated
// after the year 9999 is scheduled for ever, although that date cannot be written.
func (it *Item) isScheduled(now time.Time) bool { return it.Published.After(now) }

// earlier returns the earlier of two times, of which the first may be zero for none.
func earlier(first, second time.Time) time.Time {
	if first.IsZero() || second.Before(first) {
		return second
	}
	return first
}
