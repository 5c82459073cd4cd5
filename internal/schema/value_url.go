package schema

import (
	"strings"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/uri"
	"github.com/feed/feed/internal/syntax/valid"
)

var (
	// Only Atom allows characters outside ASCII in a URL.
	absolute = leaf(codes.BadURL, "a valid absolute URL", isURL, repairURL)
	webURL   = leaf(codes.BadURL, "a valid http or https URL", func(s string) bool {
		return uri.IsWeb(s) && isURL(s)
	}, repairURL)
	iri       = leaf(codes.BadURL, "a valid absolute URI", isIRI, repairURL)
	reference = leaf(codes.BadURL, "a valid URL", isReference, repairURL)
)

func repairURL(s string) string { return uri.Resolve("", s) }

func isURL(s string) bool {
	return uri.IsPlain(s) || s != "" && uri.Resolve("", s) == s && isIRI(s)
}

func isIRI(s string) bool {
	if uri.IsPlain(s) {
		return true
	}
	needsHost := strings.EqualFold(uri.Scheme(s), "ftp")
	return uri.IsIRI(s) && valid.SchemeFault(s) == "" && (!needsHost || uri.HasHost(s))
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
