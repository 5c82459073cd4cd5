package feedread

import (
	"github.com/feed/feed"
	"github.com/feed/feed/feedread/internal/schema"
)

// Conform makes the elements of well-known modules, such as iTunes and Media
// RSS, valid in format f. Call it before encoding a feed that you have read.
//
// Reading keeps such elements as they were written, even if their values are
// wrong, and the encoder writes them as they are. Conform respells what has
// only one meaning, such as an itunes:explicit of "no", leaves out the rest,
// and returns a problem for each change.
func (r *Result) Conform(f feed.Format) []feed.Problem {
	problems := schema.Conform(r.Channel, f)
	for i, p := range problems {
		problems[i].Line = r.Line(p.Path)
	}
	return problems
}
