package podcast

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/ns"
	"github.com/feed/feed/internal/syntax/valid"
)

// A Category is one of Apple's categories, spelled exactly as Apple does.
// [Categories] lists them.
type Category struct {
	Name string // such as "Arts"
	Sub  string // optional: such as "Food"
}

// String returns the category as "Arts" or "Arts > Food".
func (c Category) String() string {
	if c.Sub == "" {
		return c.Name
	}
	return c.Name + " > " + c.Sub
}

// Categories returns Apple's categories, each followed by its subcategories.
func Categories() []Category { return slices.Clone(categories()) }

var categories = sync.OnceValue(func() (all []Category) {
	for _, names := range valid.PodcastCategories {
		all = append(all, Category{Name: names[0]})
		for _, sub := range names[1:] {
			all = append(all, Category{names[0], sub})
		}
	}
	return all
})

func bindCategories(n *bind.Node, list *[]Category) {
	if !n.Reading() {
		bind.List(n, ns.ITunes, "category", "Categories", list, func(c *Category, n *bind.Node) {
			bind.String.Required().Attr(n, "text", "Name", &c.Name)
			n.Element(ns.ITunes, "category", "", func() {
				bind.String.Attr(n, "text", "Sub", &c.Sub)
			})
		})
		return
	}
	// In a feed, one category may hold several subcategories.
	n.Each(ns.ITunes, "category", "Categories", func() {
		var name string
		var subs []string
		bind.String.Required().Attr(n, "text", "Name", &name)
		bind.List(n, ns.ITunes, "category", "Sub", &subs, func(sub *string, n *bind.Node) {
			bind.String.Required().Attr(n, "text", "", sub)
		})
		if len(subs) == 0 {
			subs = []string{""}
		}
		for _, sub := range subs {
			bind.Set(n, list, append(*list, Category{name, sub}))
		}
	})
}

// nearest returns the category that c was most likely meant to be.
func (c Category) nearest() (best Category) {
	least := math.MaxInt
	for _, known := range categories() {
		var cost int
		switch {
		case c.Sub == "" && known.Sub == "":
			cost = distance(c.Name, known.Name)
		case c.Sub == "": // a subcategory may have been given alone
			cost = distance(c.Name, known.Sub) + 1
		case known.Sub == "": // the subcategory may be like none of Apple's
			cost = distance(c.Name, known.Name) + 8
		default: // the subcategory may be under the wrong name
			cost = min(distance(c.Name, known.Name), 7) + distance(c.Sub, known.Sub)
		}
		if cost < least {
			best, least = known, cost
		}
	}
	return best
}

// distance is twice the edit distance from given to known, ignoring case,
// but at most 5 if one is a prefix of the other.
func distance(given, known string) int {
	a := valid.CategoryAmpersands.Replace(strings.ToLower(given[:min(len(given), 64)]))
	b := strings.ToLower(known)
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	if len(a) > 1 && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a)) {
		return min(2*row[len(b)], 5)
	}
	return 2 * row[len(b)]
}
