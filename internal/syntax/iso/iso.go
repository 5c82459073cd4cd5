// Package iso looks up the codes of languages and countries. It is apart from
// package valid so that package feed does not bring its tables into a program.
package iso

import (
	"strings"

	"golang.org/x/text/language"
)

// IsLanguage reports whether a language tag starts with a code of ISO 639.
func IsLanguage(tag string) bool {
	primary, _, _ := strings.Cut(tag, "-")
	_, err := language.ParseBase(primary)
	return err == nil
}

// IsCountry reports whether s is a two-letter code of ISO 3166, in any letter case.
func IsCountry(s string) bool {
	region, err := language.ParseRegion(s)
	isCurrent := region == region.Canonicalize() // not "uk" for "gb"
	return err == nil && len(s) == 2 && region.IsCountry() && isCurrent
}
