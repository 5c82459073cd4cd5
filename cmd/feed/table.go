package main

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

// A column is one column of a table.
type column struct {
	head   string
	cells  []string
	right  bool // right-aligned
	shrink bool // cut short to fit; a table has one such column
	limit  int  // if not zero, its greatest width in a terminal
	drop   int  // if not zero, it is dropped when space is short, the highest first

	width int
}

const (
	gap = 2

	// minShrunk is the width below which other columns are dropped to widen the one that shrinks.
	minShrunk = 36

	// maxPadding keeps one huge cell from padding every row when there is no width limit.
	maxPadding = 100
)

// table writes columns of equal length, leaving out those that are empty.
func (c *console) table(all ...*column) {
	var columns []*column
	for _, col := range all {
		for i, cell := range col.cells {
			col.cells[i] = printable(cell)
			col.width = max(col.width, uniseg.StringWidth(col.cells[i]))
		}
		if col.width > 0 || col.shrink {
			col.cells = slices.Insert(col.cells, 0, col.head)
			col.width = max(col.width, len(col.head))
			columns = append(columns, col)
		}
	}
	if c.width > 0 {
		columns = fit(columns, c.width)
	}
	for row := range columns[0].cells {
		var b strings.Builder
		for _, col := range columns {
			cell, width := col.cells[row], min(col.width, maxPadding)
			if c.width > 0 {
				cell, width = cut(cell, col.width), col.width
			}
			pad := strings.Repeat(" ", max(0, width-uniseg.StringWidth(cell)))
			if col.right {
				cell, pad = pad+cell, ""
			}
			b.WriteString(cell + pad + strings.Repeat(" ", gap))
		}
		c.put(cut(strings.TrimRight(b.String(), " "), c.width) + "\n")
	}
}

// fit narrows and drops columns until they take no more than width.
func fit(columns []*column, width int) []*column {
	wide := columns[slices.IndexFunc(columns, func(col *column) bool { return col.shrink })]
	for {
		room := width
		for _, col := range columns {
			if col.limit > 0 {
				col.width = min(col.width, col.limit)
			}
			if col != wide {
				room -= col.width + gap
			}
		}
		next := slices.MaxFunc(columns, func(a, b *column) int { return a.drop - b.drop })
		if room >= min(wide.width, minShrunk, width/2) || next.drop == 0 {
			wide.width = max(1, min(wide.width, room))
			return columns
		}
		columns = slices.DeleteFunc(columns, func(col *column) bool { return col == next })
	}
}

// A field is a label and a value.
type field struct{ label, value string }

// fields writes those that have a value, one to a line, with the values in a
// column that starts at indent. Unless whole, each is cut short to fit.
func (c *console) fields(indent int, whole bool, fields ...field) {
	for _, f := range fields {
		value := printable(f.value)
		if value == "" {
			continue
		}
		line := f.label + ":" + strings.Repeat(" ", max(1, indent-len(f.label)-1)) + value
		if !whole {
			line = cut(line, c.width)
		}
		c.put(line + "\n")
	}
}
