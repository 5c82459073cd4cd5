package feedcheck

import "github.com/feed/feed"

// These bound the memory and the time that a document full of faults can take.
// They are well above what the largest real archives need.
const (
	maxItems   = 40_000  // items whose values are checked
	maxEntries = 250_000 // further authors, categories, enclosures, extensions and links, in all
	maxList    = 1000    // entries in any one of those lists
)

// clip cuts c down to the limits, and reports whether it had to.
func clip(c *feed.Channel) bool {
	b := budget{left: maxEntries, clipped: len(c.Items) > maxItems}
	c.Items = c.Items[:min(len(c.Items), maxItems)]
	c.Authors, c.Categories, c.Links = spend(&b, c.Authors), spend(&b, c.Categories), spend(&b, c.Links)
	c.Hubs, c.Extensions = spend(&b, c.Hubs), spend(&b, c.Extensions)
	for i := range c.Items {
		it := &c.Items[i]
		it.Authors, it.Categories, it.Links = spend(&b, it.Authors), spend(&b, it.Categories), spend(&b, it.Links)
		it.Enclosures, it.Extensions = spend(&b, it.Enclosures), spend(&b, it.Extensions)
	}
	return b.clipped
}

type budget struct {
	left    int
	clipped bool
}

// spend returns as much of a list as the budget allows. Its first entry is
// free, so that nothing seems to be missing.
func spend[T any](b *budget, list []T) []T {
	if len(list) <= 1 {
		return list
	}
	n := min(len(list)-1, b.left, maxList-1)
	b.left -= n
	b.clipped = b.clipped || n < len(list)-1
	return list[:n+1]
}
