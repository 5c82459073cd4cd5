package aggregate

import (
	"bytes"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/feed/feed/internal/uri"
)

// A private feed's address holds a password or a token, and the feed often
// repeats it: as its own address, in its links, in its enclosures. Nothing
// marks a token as one, so two tests are used. An address is published only
// if it plainly has none, and what plainly is one is removed from the items.

var (
	// words matches a part of an address that reads as words, such as "my-blog", "rss2" or "2024".
	words = regexp.MustCompile(`^@?((([A-Za-z][a-z]{0,14})?\d{0,2}|\d{4}|[A-Z]{3,4})([-_.+]|$))*$`)

	// secretName matches what is followed by a secret, in a query or a path.
	secretName = regexp.MustCompile(`(?i)^(.*(token|secret|passw(or)?d|signature|credential|session).*|(.*[-_]|api|access|auth|feed|private)?(key|auth|sig|pass|pwd?|code|hash)|private)$`)

	// openName matches the parameters by which public feeds are chosen.
	openName = regexp.MustCompile(`^(feed|format|alt|type|output|channel_id|playlist_id|cat|category|tag|lang|q|page)$`)

	// mixed matches letters and digits, or the two cases, that take turns as no word's do.
	mixed = regexp.MustCompile(`(\d+[A-Za-z]+.*){3}|([a-z][A-Z].*){5}|\d{16}`)

	webURL   = regexp.MustCompile(`(?i)https?://[^\s"'<>\\]+`)
	userinfo = regexp.MustCompile(`^(\w+://)[^/?#]*@`)
)

func isRandom(s string) bool { return len(s) >= 16 && mixed.MatchString(s) }

// isPlainAddress reports whether an address plainly holds no secret.
func isPlainAddress(address string) bool {
	u, err := url.Parse(address)
	if err != nil || !uri.IsWeb(address) || u.User != nil || u.Fragment != "" || len(secretsOf(address)) > 0 {
		return false
	}
	for param := range strings.SplitSeq(u.RawQuery, "&") {
		if name, _, _ := strings.Cut(param, "="); param != "" && !openName.MatchString(name) {
			return false
		}
	}
	return !slices.ContainsFunc(strings.Split(u.Path, "/"), func(s string) bool { return !words.MatchString(s) })
}

// secrets holds the passwords and tokens of a source's addresses, in each spelling.
type secrets []string

func secretsOf(addresses ...string) (found secrets) {
	add := func(s string) {
		plain, _ := url.PathUnescape(s)
		found = append(found, s, plain, url.QueryEscape(plain))
	}
	for _, address := range addresses {
		u, err := url.Parse(uri.Resolve("", address))
		if err != nil {
			continue
		}
		if password, ok := u.User.Password(); ok && password != "" {
			add(url.PathEscape(password))
		} else if u.User != nil {
			add(url.PathEscape(u.User.Username()))
		}
		for param := range strings.SplitSeq(u.RawQuery, "&") {
			name, value, _ := strings.Cut(param, "=")
			if isRandom(name) {
				add(name)
			} else if secretName.MatchString(name) || !openName.MatchString(name) && isRandom(value) {
				add(value)
			}
		}
		previous := ""
		for segment := range strings.SplitSeq(u.EscapedPath(), "/") {
			stem, _, _ := strings.Cut(segment, ".")
			if isRandom(stem) || len(stem) >= 6 && secretName.MatchString(previous) {
				add(stem)
			}
			previous = segment
		}
	}
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(s string) bool { return s == "" })
}

// mayBeIn is a quick test of whether scrub could change a text.
func (s secrets) mayBeIn(text []byte) bool {
	for len(s) == 0 {
		var found bool
		if _, text, found = bytes.Cut(text, []byte("://")); !found {
			return false
		}
		if end := bytes.IndexAny(text, `@/" `); end >= 0 && text[end] == '@' {
			break
		}
	}
	return true
}

// scrub returns a text without passwords or secrets in its URLs. A URL that
// cannot do without its secret goes whole. Elsewhere only long secrets are
// removed: a short one may be an ordinary word, and a gap would give it away.
func (s secrets) scrub(text string) string {
	text = webURL.ReplaceAllStringFunc(text, func(address string) string {
		address = s.strip(address)
		if slices.ContainsFunc(s, func(secret string) bool { return len(secret) >= 6 && strings.Contains(afterHost(address), secret) }) {
			return ""
		}
		return address
	})
	for _, secret := range s {
		if len(secret) >= 12 && !strings.ContainsAny(secret, `"\`) {
			text = strings.ReplaceAll(text, secret, "")
		}
	}
	return text
}

func afterHost(address string) string {
	_, address, _ = strings.Cut(address, "://")
	return address[max(0, strings.IndexAny(address, "/?#")):]
}

// strip returns an address without its user, and if there are secrets, without
// the parameters that hold one or are named like one.
func (s secrets) strip(address string) string {
	address = userinfo.ReplaceAllString(address, "$1")
	address, query, hasQuery := strings.Cut(address, "?")
	if !hasQuery {
		return address
	}
	query, fragment, hasFragment := strings.Cut(query, "#")
	separator := "&"
	if strings.Contains(query, "&amp;") { // in HTML
		separator = "&amp;"
	}
	params := slices.DeleteFunc(strings.Split(query, separator), func(param string) bool {
		name, value, _ := strings.Cut(param, "=")
		return len(s) > 0 && secretName.MatchString(name) || slices.Contains(s, value) || slices.Contains(s, name)
	})
	if len(params) > 0 {
		address += "?" + strings.Join(params, separator)
	}
	if hasFragment {
		address += "#" + fragment
	}
	return address
}
