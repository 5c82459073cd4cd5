package feedcheck

import "github.com/feed/feed"

// These bound the memory and the time that a document full of faults can take.
// They are well above what the largest real archives need.
const (
	maxItems   = 40_000  // items whose values are checked
	maxEntries = 250_000 // further authors, categories, links and so on, in all
	maxList    = 1000    // entries in any one of those lists
)

// clip cuts c down to the limits, and reports whether it had to.
func clip(c *feed.Channel) (clipped bool) {
	left := maxEntries
	// keep returns how many entries of a list fit. The first always does, so
	// that nothing seems to be missing.
	keep := func(n int) int {
		kept := min(n, maxList, left+1)
		left -= max(kept-1, 0)
		clipped = clipped || kept < n
		return kept
	}
	clipped = len(c.Items) > maxItems
	c.Items = c.Items[:min(len(c.Items), maxItems)]
	c.Authors, c.Categories = first(c.Authors, keep), first(c.Categories, keep)
	c.Links, c.Hubs = first(c.Links, keep), first(c.Hubs, keep)
	c.Extensions = first(c.Extensions, keep)
	for i := range c.Items {
		it := &c.Items[i]
		it.Authors, it.Categories = first(it.Authors, keep), first(it.Categories, keep)
		it.Links, it.Enclosures = first(it.Links, keep), first(it.Enclosures, keep)
		it.Extensions = first(it.Extensions, keep)
	}
	return clipped
}

func first[T any](list []T, keep func(int) int) []T { return list[:keep(len(list))] }
