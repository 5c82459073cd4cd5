package uri

import (
	"slices"
	"strings"
)

// WithoutParams returns a URL without its empty query parameters and those for
// which drop returns true. Drop is given each as it is spelt, such as "a=1".
// All else stays byte for byte, but for the "?" of a query that is left empty.
func WithoutParams(s string, drop func(param string) bool) string {
	p := split(s)
	if p.query == "" {
		return s
	}
	kept := slices.DeleteFunc(strings.Split(p.query[1:], "&"), func(param string) bool {
		return param == "" || drop(param)
	})
	p.query = ""
	if len(kept) > 0 {
		p.query = "?" + strings.Join(kept, "&")
	}
	return p.String()
}

// IsTracking reports whether a query parameter only records where a link was
// found: its name starts with "utm_", in any letter case.
func IsTracking(param string) bool { return hasPrefixFold(param, "utm_") }
