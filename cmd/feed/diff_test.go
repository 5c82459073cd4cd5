package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDiff(t *testing.T) {
	before := rss("", post("c", -3), post("b", -4), post("a", -5))
	old := writeFile(t, "old.xml", before)
	r := shell{stdin: rss("", post("d", -2), post("c", -3), post("b", -4))}.ok(t, "diff", old, "-")
	assert.Equal(t,
		"2 items in both, 1 new, 1 fell off the end: subscribers will see no duplicates and lose no items\n", r.out)

	unrelated := shell{stdin: rss("", post("d", -2))}
	r = unrelated.run(t, "diff", old, "-")
	assert.Equal(t, 1, r.status)
	assert.Contains(t, r.out, "[nothing-in-common]")
	assert.Contains(t, unrelated.ok(t, "diff", old, "-", "--ignore", "nothing-in-common").out, "[feed-shrank]")
	assert.Equal(t, 1, unrelated.run(t, "diff", old, "-", "--ignore", "nothing-in-common", "--strict").status)

	moved := shell{stdin: strings.Replace(before, "<guid>https://example.com/b", "<guid>https://example.org/b", 1)}
	assert.Equal(t, result{status: 1, out: `
error: The ID changed, so subscribers see the item twice and download its file again [id-changed]
  T
    old: https://example.com/b
    new: https://example.org/b

3 items in both, 0 new, 0 fell off the end: subscribers would notice the change
`[1:]}, moved.run(t, "diff", old, "-"))

	r = moved.run(t, "diff", "--json", old, "-")
	assert.Equal(t, 1, r.status)
	assert.JSONEq(t, `{"matched": 3, "added": 0, "fell_off": 0, "changes": [{
		"severity": "error", "code": "id-changed", "title": "T",
		"old": "https://example.com/b", "new": "https://example.org/b"
	}]}`, r.out)

	r = shell{stdin: before[:strings.LastIndex(before, "<item>")]}.run(t, "diff", "-", old)
	assert.Equal(t, 1, r.status)
	assert.Contains(t, r.err, "breaks off")
	assert.Equal(t, exitUsage, shell{}.run(t, "diff", "-", "-").status)
}
