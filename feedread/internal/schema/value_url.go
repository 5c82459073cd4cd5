package schema

import (
	"strings"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/valid"
)

var (
	// Only Atom allows characters outside ASCII in a URL.
	absolute = urlRule("a valid absolute URL", isURL)
	webURL   = urlRule("a valid http or https URL",
		func(s string) bool { return uri.IsWeb(s) && isURL(s) })
	iri       = urlRule("a valid absolute URI", isIRI)
	reference = urlRule("a valid URL", isReference)
)

// urlRule returns the rule for a URL, which is respelled if it only lacks escapes.
func urlRule(want string, valid func(string) bool) *rule {
	return leaf(codes.BadURL, want, valid, func(s string) string { return uri.Resolve("", s) })
}

func isURL(s string) bool {
	return uri.IsPlain(s) || (s != "" && uri.Resolve("", s) == s && isIRI(s))
}

func isIRI(s string) bool {
	if uri.IsPlain(s) {
		return true
	}
	needsHost := strings.EqualFold(uri.Scheme(s), "ftp")
	return uri.IsIRI(s) && valid.SchemeFault(s) == "" && (!needsHost || uri.HasHost(s))
}

// isHref is like isReference, but allows the braces of an OpenSearch template.
func isHref(s string) bool {
	if strings.Contains(s, "{searchTerms") {
		s = strings.NewReplacer("{", "", "}", "").Replace(s)
	}
	return isReference(s)
}

// isReference reports whether s is an IRI, which may be relative.
func isReference(s string) bool {
	switch {
	case uri.Scheme(s) != "":
		return isIRI(s)
	case strings.HasPrefix(s, "//"):
		return uri.IsIRI("https:" + s)
	}
	first, _, _ := strings.Cut(s, "/")
	return !strings.HasPrefix(first, ":") && uri.IsIRI("https://host/"+s)
}
