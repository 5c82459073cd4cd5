package ns

import (
	"cmp"
	"strings"
)

// IsPaging reports whether a link relation leads to another page or archive
// of the same feed (RFC 5005).
func IsPaging(rel string) bool {
	return IsStep(rel) || rel == "first" || rel == "last" || rel == "current"
}

// IsStep reports whether a link relation leads to a neighbouring page or
// archive. A feed that has such a link is not complete.
func IsStep(rel string) bool {
	return rel == "next" || rel == "previous" || rel == "prev-archive" || rel == "next-archive"
}

// Relation returns the relation that an Atom link's rel attribute names. That
// may be IANA's URL for a registered one, and is "alternate" if it is absent.
func Relation(rel string) string {
	const registry = "http://www.iana.org/assignments/relation/"
	return cmp.Or(strings.TrimPrefix(strings.TrimSpace(rel), registry), "alternate")
}
