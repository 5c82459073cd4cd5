// Package problems works on lists of problems, for the packages that read and
// check documents.
package problems

import (
	"slices"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/uri"
)

// Has reports whether list has a problem with the given code.
func Has(list []feed.Problem, code string) bool {
	return slices.ContainsFunc(list, func(p feed.Problem) bool { return p.Code == code })
}

// CutOff returns the problem which says that the end of a document could not be read, or nil.
func CutOff(list []feed.Problem) *feed.Problem {
	for i, p := range list {
		if p.Code == codes.CutOff || p.Code == codes.BadJSON {
			return &list[i]
		}
	}
	return nil
}

// Sort puts list in order of line. Problems on one line keep their order.
func Sort(list []feed.Problem) {
	slices.SortStableFunc(list, func(a, b feed.Problem) int { return a.Line - b.Line })
}

// Redact hides tokens in the problems of a document whose address may be private,
// since the URLs that were resolved against that address have its token.
func Redact(list []feed.Problem, address string) {
	if uri.MayBePrivate(address) {
		for i, p := range list {
			list[i].Message, list[i].Value = uri.RedactAll(p.Message), uri.RedactAll(p.Value)
		}
	}
}

// Unlisted returns one problem for each kind of which t has counted too many.
func Unlisted(t *codes.Tally) (list []feed.Problem) {
	for _, u := range t.Unlisted() {
		list = append(list, feed.Problem{
			Severity: feed.Severity(u.Severity), Code: u.Code, Line: u.Line, Message: u.Message(),
		})
	}
	return list
}
