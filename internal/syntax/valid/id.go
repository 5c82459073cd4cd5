package valid

import "strings"

// SchemeFault returns the form that a tag URI or a URN should have, if s is one that lacks it.
func SchemeFault(s string) (want string) {
	switch start := strings.ToLower(s[:min(len(s), len("urn:uuid:"))]); {
	case strings.HasPrefix(start, "tag:") && !isTag(s):
		return "tag:example.com,2024:name"
	case start == "urn:uuid:" && !UUID(s[len(start):]):
		return "urn:uuid:60a76c80-d399-11d9-b93c-0003939e0af6"
	case strings.HasPrefix(start, "urn:") && start != "urn:uuid:" && !isURN(s):
		return "urn:kind:name, with only letters, digits and hyphens in the kind"
	}
	return ""
}

// UUID reports whether s has the form of a UUID, in any letter case.
func UUID(s string) bool { return Fits(s, "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx") }

// isTag reports whether s is a tag URI (RFC 4151).
func isTag(s string) bool {
	rest, isLower := strings.CutPrefix(s, "tag:")
	authority, rest, _ := strings.Cut(rest, ",")
	date, name, hasName := strings.Cut(rest, ":")
	user, domain, isEmail := strings.Cut(authority, "@")
	if !isEmail {
		domain = authority
	}
	isAuthority := authority == strings.ToLower(authority) && ConsistsOf(domain, ".-") &&
		(!isEmail || ConsistsOf(user, "._-"))
	isDate := Fits(date, "0000") || Fits(date, "0000-00") || Fits(date, "0000-00-00")
	isName := name == "" || ConsistsOf(name, "/-._:#;?@&=+$!~*'()%,")
	return isLower && isAuthority && isDate && hasName && isName && strings.Count(name, "#") <= 1
}

// isURN reports whether s, which starts with "urn:", follows RFC 2141.
func isURN(s string) bool {
	kind, name, _ := strings.Cut(s[len("urn:"):], ":")
	return 2 <= len(kind) && len(kind) <= 32 && kind[0] != '-' && ConsistsOf(kind, "-") &&
		ConsistsOf(name, "-.:_()+,=@;$!*'%")
}

// Fits reports whether s matches a layout in which 0 is any digit, x is any
// hexadecimal digit, and + is either sign. It is much faster than a pattern.
func Fits(s, layout string) bool {
	if len(s) != len(layout) {
		return false
	}
	for i := range len(s) {
		c, want := s[i], layout[i]
		isDigit := '0' <= c && c <= '9'
		isHex := isDigit || ('a' <= c|0x20 && c|0x20 <= 'f')
		var ok bool
		switch want {
		case '0':
			ok = isDigit
		case 'x':
			ok = isHex
		default:
			ok = c == want || (want == '+' && c == '-')
		}
		if !ok {
			return false
		}
	}
	return true
}
