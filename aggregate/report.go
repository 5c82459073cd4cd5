package aggregate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
)

// A loss is a reason why a part of a source is not published.
type loss int

const (
	withheld loss = iota // it may hold a secret
	tooLarge
	notWeb
	dropped // a whole item, for lack of room
)

// feedURL is what a report calls the source's own address.
const feedURL = "the feed's URL"

// A report counts what is left out of a source, by reason and by kind of field.
type report struct {
	counts [dropped + 1]map[string]int
	tooFew bool // so few items are kept that those dropped may be missed in the merged feed
}

func (r *report) add(why loss, what string) { r.addN(why, what, 1) }

func (r *report) addN(why loss, what string, n int) {
	if n == 0 {
		return
	}
	if r.counts[why] == nil {
		r.counts[why] = map[string]int{}
	}
	r.counts[why][what] += n
}

// problems returns one problem for each reason. None quotes what was left out.
func (r *report) problems(public bool) (problems []feed.Problem) {
	add := func(why loss, severity feed.Severity, code, message string) {
		if r.counts[why] != nil {
			problems = append(problems, feed.Problem{Severity: severity, Code: code, Message: message})
		}
	}
	advice := "; if nothing in that URL is secret, Source.Public (--public) restores this"
	if public {
		advice = "; Source.Public (--public) does not publish a user or a password"
	}
	add(withheld, feed.Warning, codes.Withheld,
		"withheld, in whole or part, to hide what may be a secret in the source's URL: "+r.list(withheld)+advice)
	add(tooLarge, feed.Warning, codes.OverLimit, "cut or left out, as over a size limit: "+r.list(tooLarge))
	add(notWeb, feed.Info, codes.NotHTTP, "left out, as not http or https URLs: "+r.list(notWeb))
	severity := feed.Info
	if r.tooFew {
		severity = feed.Warning
	}
	add(dropped, severity, codes.TooManyItems,
		fmt.Sprintf("items left out, as over the limits on one source: %d", r.counts[dropped][""]))
	return problems
}

// list returns a text such as "enclosure (12), link (1), the feed's URL".
func (r *report) list(why loss) string {
	var list []string
	for _, what := range slices.Sorted(maps.Keys(r.counts[why])) {
		if what != feedURL {
			what = fmt.Sprintf("%s (%d)", what, r.counts[why][what])
		}
		list = append(list, what)
	}
	return strings.Join(list, ", ")
}

// readProblems returns those of the reader's problems that mean garbled or missing text, one for each code.
func readProblems(found []feed.Problem, secrets *secrets) (problems []feed.Problem) {
	listed := map[string]bool{}
	for _, p := range found {
		if (feedread.IsGarbling(p) || isCut(p)) && !listed[p.Code] {
			p.Message = secrets.text(p.Message) // it may quote the document
			problems, listed[p.Code] = append(problems, p), true
		}
	}
	return problems
}
