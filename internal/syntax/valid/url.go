package valid

import "strings"

// URLMistake returns the cause and the fix if a URL, which may be valid, was
// built wrongly. Otherwise it returns "".
func URLMistake(ref string) string {
	has := func(s string) bool { return strings.Contains(ref, s) }
	switch {
	case has("{") && (has("{{") || has("${")), has("%7B%7B") && has("%7D%7D"):
		return "it has a template that was not filled in; fill it in"
	case has("&") && (has("&amp;") || has("&#038;") || has("&#38;") || has("&#x26;")):
		return "it is already escaped for HTML; write a plain &"
	case isBadlyJoined(ref):
		return "it has a scheme, a host or a slash too many where two parts were joined; remove one"
	}
	return ""
}

// isBadlyJoined reports whether a URL has two slashes anywhere but before its host.
func isBadlyJoined(ref string) bool {
	scheme, rest, _ := strings.Cut(ref, "//")
	if scheme != "" && (strings.Contains(scheme, "/") || !strings.HasSuffix(scheme, ":")) {
		rest = ref // it has no host
	}
	before, after, isDoubled := strings.Cut(rest, "//")
	if !isDoubled || strings.ContainsAny(before, "?#") || strings.HasPrefix(ref, "data:") {
		return false
	}
	// Archives and proxies have another site's URL in their path.
	host, path, _ := strings.Cut(before, "/")
	if strings.HasSuffix(path, ":") || strings.HasSuffix(path, "%3A") {
		return !strings.Contains(path, "/") && strings.HasPrefix(after, host+"/")
	}
	return true
}
