package feed

import (
	"fmt"
	"net/url"
	"strings"
	"time"
)

// TagURI returns a tag URI (RFC 4151), an ID that survives a change of address:
// "tag:example.com,2024-03-01:posts/42".
//
// The authority is a domain name or an email address that you held on the
// given day, which is taken in UTC; a domain is put in lower case. Characters
// of specific that a URI cannot hold are percent-encoded, as is "%" itself
// unless it already starts an escape. The first "#" starts a fragment.
func TagURI(authority string, date time.Time, specific string) string {
	domain := strings.LastIndexByte(authority, '@') + 1
	tag := "tag:" + escapeTag(authority[:domain]+strings.ToLower(authority[domain:])) +
		"," + date.UTC().Format(time.DateOnly) + ":"
	if specific, fragment, ok := strings.Cut(specific, "#"); ok {
		return tag + escapeTag(specific) + "#" + escapeTag(fragment)
	}
	return tag + escapeTag(specific)
}

// escapeTag percent-encodes the bytes that RFC 4151 does not allow.
func escapeTag(s string) string {
	var b strings.Builder
	for i := range len(s) {
		c := s[i]
		ok := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' ||
			strings.IndexByte("-._~!$&'()*+,;=:@/?", c) >= 0
		if c == '%' {
			_, err := url.PathUnescape(s[i:min(i+3, len(s))])
			ok = err == nil
		}
		if ok {
			b.WriteByte(c)
		} else {
			fmt.Fprintf(&b, "%%%02X", c)
		}
	}
	return b.String()
}
