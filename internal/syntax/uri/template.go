package uri

import "github.com/feed/feed/internal/lazy"

var braces = lazy.Regexp(`[{}]|%7[BD]`)

// KeepBraces returns url, which is ref resolved and escaped, with the braces of
// ref put back. They mark the parameters of a template: "/find?q={searchTerms}".
func KeepBraces(url, ref string) string {
	given := braces().FindAllString(ref, -1)
	if len(given) != len(braces().FindAllString(url, -1)) {
		return url // some came from the base, or went with a ".." segment
	}
	i := -1
	return braces().ReplaceAllStringFunc(url, func(string) string {
		i++
		return given[i]
	})
}
