package problems

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
)

func TestMerge(t *testing.T) {
	type list = []feed.Problem
	warning := func(code, path, value string) feed.Problem {
		return feed.Problem{Severity: feed.Warning, Code: code, Path: path, Value: value, Message: code}
	}
	fatal := func(p feed.Problem) feed.Problem {
		p.Severity = feed.Error
		return p
	}
	merge := func(earlier, later list) list { return Merge(earlier, Check{Found: later}) }
	size := warning(codes.BadNumber, "Items[1].Enclosures", "big")
	noSize := warning(codes.PodcastMissing, "Items[1].Enclosures[0].Size", "")
	sameValue := warning(codes.BadValue, "Items[1].Extensions", "big")
	raised := fatal(size)
	raised.Message = "bad-number (podcast-missing)"

	for name, c := range map[string]struct {
		later feed.Problem
		want  list
	}{
		"same value":        {sameValue, list{size}},
		"same value, worse": {fatal(sameValue), list{fatal(sameValue)}},
		"absent":            {noSize, list{size}},
		"absent, worse":     {fatal(noSize), list{raised}},
	} {
		assert.Equal(t, c.want, merge(list{size}, list{c.later}), name)
	}

	for name, other := range map[string]feed.Problem{
		"another value":              warning(codes.BadType, size.Path, "mp3"),
		"another line":               {Code: codes.BadDate, Path: "Items[1].Published", Value: "big", Line: 2},
		"another item":               warning(codes.BadNumber, "Items[10].Enclosures", "big"),
		"another fault in the field": warning(codes.OddSize, noSize.Path, ""),
		"another absence":            warning(codes.NoDate, "Items[1].Published", ""),
	} {
		assert.Equal(t, list{size, other}, merge(list{size}, list{other}), name)
	}
	assert.Equal(t, list{size, sameValue}, merge(nil, list{size, sameValue}), "one check's own")

	cut := feed.Problem{Severity: feed.Info, Code: codes.CutItem, Path: "Items[1]"}
	assert.Equal(t, list{cut, size}, merge(list{cut}, list{noSize, size}))
}
