package schema

import (
	"strings"

	"github.com/feed/feed/internal/uri"
	"github.com/feed/feed/internal/valid"
)

var (
	// Only Atom allows characters outside ASCII in a URL.
	absolute = leaf("bad-url", "a valid absolute URL", isURL, repairURL)
	webURL   = leaf("bad-url", "a valid http or https URL", func(s string) bool {
		return uri.IsWeb(s) && isURL(s)
	}, repairURL)
	iri       = leaf("bad-url", "a valid absolute URI", isIRI, repairURL)
	reference = leaf("bad-url", "a valid URL", isReference, repairURL)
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
	return uri.IsIRI(s) && schemeFault(s) == "" && (!needsHost || uri.HasHost(s))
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

// isTag reports whether s is a tag URI (RFC 4151).
func isTag(s string) bool {
	rest, isLower := strings.CutPrefix(s, "tag:")
	authority, rest, _ := strings.Cut(rest, ",")
	date, name, hasName := strings.Cut(rest, ":")
	user, domain, isEmail := strings.Cut(authority, "@")
	if !isEmail {
		domain = authority
	}
	return isLower && hasName && authority == strings.ToLower(authority) &&
		(!isEmail || valid.ConsistsOf(user, "._-")) && valid.ConsistsOf(domain, ".-") &&
		(fits(date, "0000") || fits(date, "0000-00") || fits(date, "0000-00-00")) &&
		(name == "" || valid.ConsistsOf(name, "/-._:#;?@&=+$!~*'()%,")) && strings.Count(name, "#") <= 1
}

// isURN reports whether s, which starts with "urn:", follows RFC 2141.
func isURN(s string) bool {
	kind, name, _ := strings.Cut(s[len("urn:"):], ":")
	return 2 <= len(kind) && len(kind) <= 32 && kind[0] != '-' && valid.ConsistsOf(kind, "-") &&
		valid.ConsistsOf(name, "-.:_()+,=@;$!*'%")
}

// schemeFault returns the form that a tag URI or a URN should have, if s is one that lacks it.
func schemeFault(s string) (want string) {
	switch start := strings.ToLower(s[:min(len(s), len("urn:uuid:"))]); {
	case strings.HasPrefix(start, "tag:") && !isTag(s):
		return "tag:example.com,2024:name"
	case start == "urn:uuid:" && !fits(s[len(start):], "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"):
		return "urn:uuid:60a76c80-d399-11d9-b93c-0003939e0af6"
	case strings.HasPrefix(start, "urn:") && start != "urn:uuid:" && !isURN(s):
		return "urn:kind:name, with only letters, digits and hyphens in the kind"
	}
	return ""
}
