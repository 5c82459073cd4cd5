package htmlscan

import (
	"iter"
	"strings"
)

// A Candidate is one of the pictures in a srcset.
type Candidate struct {
	URL        string
	Descriptor string // what follows the URL, such as " 2x"

	start int // where URL is in the srcset
}

// Srcset returns the candidates in the value of a srcset attribute. A URL ends
// at white space, and may itself hold commas anywhere but at its end.
func Srcset(set string) iter.Seq[Candidate] {
	return func(yield func(Candidate) bool) {
		for i := 0; i < len(set); {
			if set[i] == ',' || isSpace(set[i]) {
				i++
				continue
			}
			c := Candidate{start: i}
			for i < len(set) && !isSpace(set[i]) {
				i++
			}
			c.URL = strings.TrimRight(set[c.start:i], ",")
			i = c.start + len(c.URL)
			c.Descriptor, _, _ = strings.Cut(set[i:], ",")
			i += len(c.Descriptor)
			if !yield(c) {
				return
			}
		}
	}
}
