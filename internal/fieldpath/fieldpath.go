// Package fieldpath builds and splits the paths that problems have, such as
// "Items[3].Enclosures[0].Size".
package fieldpath

import (
	"strconv"
	"strings"
)

// Index returns the path of an element of a list: "Items[3]".
func Index(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }

// Join returns the path of a field within outer. Either may be empty.
func Join(outer, field string) string {
	if outer == "" || field == "" {
		return outer + field
	}
	return outer + "." + field
}

// Item returns the path of a field of the i'th item, or if i is negative, of the channel.
func Item(i int, field string) string {
	if i < 0 {
		return field
	}
	return Join(Index("Items", i), field)
}

// Split is the inverse of [Item]. The index is -1 if the path lies in no item.
func Split(path string) (item int, field string) { return Cut(path, "Items") }

// Cut returns the index of the element of a list that a path lies in, and the
// path within that element. If it lies in none, Cut returns -1 and the path.
func Cut(path, list string) (index int, field string) {
	rest, inList := strings.CutPrefix(path, list+"[")
	digits, field, closed := strings.Cut(rest, "]")
	index, err := strconv.Atoi(digits)
	if !inList || !closed || err != nil {
		return -1, path
	}
	return index, strings.TrimPrefix(field, ".")
}
