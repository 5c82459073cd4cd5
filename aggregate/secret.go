package aggregate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/feed/feed/internal/uri"
)

// A private feed's address holds a password or a token, and the feed often
// repeats it: as its ID, in its links, in its enclosures. Nothing marks a token
// as one, so there are two tests. An address is published only if it plainly
// has none, and what is likely to be one is removed from the items.

var (
	// words matches a part of an address that reads as words, such as "my-blog", "rss2" or "2024".
	words = regexp.MustCompile(`^@?((([A-Za-z][a-z]{0,14})?\d{0,2}|\d{4}|[A-Z]{3,4})([-_.+]|$))*$`)

	// random matches letters and digits, or the two cases, that take turns as no word's do.
	random = regexp.MustCompile(`^[^/]*((\d+[A-Za-z]+.*){3}|([a-z][A-Z].*){5}|[A-Z0-9]{7}[A-Z][A-Z0-9]{8})`)

	// secretParam and secretFolder match what a secret follows in a query and in a path.
	secretParam  = regexp.MustCompile(`(?i)^(.*(token|secret|passw(or)?d).*|(.*[-_]|api|access|auth|feed|private)?(key|auth|jwt|pass|pwd?))$`)
	secretFolder = regexp.MustCompile(`(?i)^(priv(ate)?|token|secret)$`)

	// openParam matches the parameters by which public feeds are chosen.
	openParam = regexp.MustCompile(`^(feed|format|alt|type|output|cat|category|tag|lang|q|page)$`)

	userinfo = regexp.MustCompile(`^(\w*://)[^/?#]*@`)
)

// isRandom reports whether a part of an address looks like a token. A slug
// such as "top-10s-of-the-1990s" does not, and a UUID does.
func isRandom(s string) bool {
	parts := strings.FieldsFunc(s, func(r rune) bool { return r == '-' || r == '_' })
	return len(s) >= 12 && random.MatchString(s) && slices.ContainsFunc(parts, func(p string) bool { return len(p) >= 8 && !words.MatchString(p) })
}

func isOpenParam(name, value string) bool {
	return name == "channel_id" || name == "playlist_id" || openParam.MatchString(name) && !isRandom(value)
}

// isPlainAddress reports whether an address plainly holds no secret.
func isPlainAddress(address string) bool {
	u, err := url.Parse(address)
	if err != nil || !uri.IsWeb(address) || u.User != nil || u.Fragment != "" || secretsOf(address).found() {
		return false
	}
	for param := range strings.SplitSeq(u.RawQuery, "&") {
		if name, value, _ := strings.Cut(param, "="); param != "" && !isOpenParam(name, value) {
			return false
		}
	}
	return !slices.ContainsFunc(strings.Split(u.Path, "/"), func(s string) bool { return !words.MatchString(s) })
}

// secrets holds what a source's items must not show of its addresses.
type secrets struct {
	tokens []string // wherever they are, in each spelling
	params []string // name=value, where that is a parameter
	whole  []string // addresses that are not plain, less their schemes
}

func (s secrets) found() bool { return len(s.tokens)+len(s.params) > 0 }

func secretsOf(addresses ...string) (s secrets) {
	add := func(token string) {
		if plain, _ := url.PathUnescape(token); plain != "" {
			s.tokens = append(s.tokens, token, plain, url.QueryEscape(plain))
		}
	}
	for _, address := range addresses {
		u, err := url.Parse(uri.Resolve("", address))
		if err != nil {
			continue
		}
		if password, _ := u.User.Password(); u.User != nil {
			add(url.PathEscape(cmp.Or(password, u.User.Username())))
		}
		for param := range strings.SplitSeq(u.RawQuery, "&") {
			name, value, hasValue := strings.Cut(param, "=")
			switch {
			case isOpenParam(name, value):
			case !hasValue && isRandom(name):
				add(name)
			case secretParam.MatchString(name), isRandom(value):
				add(value)
				s.params = append(s.params, param)
			case len(value) >= 8 && !words.MatchString(value): // perhaps a token, perhaps a user's number
				s.params = append(s.params, param)
			}
		}
		previous := ""
		for segment := range strings.SplitSeq(u.EscapedPath(), "/") {
			for i, part := range strings.Split(segment, ".") {
				if isRandom(part) || i == 0 && len(part) >= 6 && secretFolder.MatchString(previous) {
					add(part)
				}
			}
			previous = segment
		}
	}
	slices.Sort(s.tokens)
	s.tokens = slices.Compact(s.tokens)
	return s
}

// hiding returns s with those of the addresses that are not plain to hide as well.
func (s secrets) hiding(addresses ...string) secrets {
	for _, address := range addresses {
		if address != "" && !isPlainAddress(address) {
			s.whole = append(s.whole, bare(s.strip(address)))
		}
	}
	return s
}

// bare returns an address without its scheme and fragment.
func bare(address string) string {
	address, _, _ = strings.Cut(address[len(uri.Scheme(address)):], "#")
	return strings.ReplaceAll(address, "&amp;", "&")
}

// mayBeIn is a quick test of whether scrub could change a text.
func (s secrets) mayBeIn(text []byte) bool {
	isIn := func(secret string) bool {
		start, _, _ := strings.Cut(secret, "&") // which may be escaped
		return bytes.Contains(text, []byte(start))
	}
	if len(s.tokens) > 0 || slices.ContainsFunc(s.params, isIn) || slices.ContainsFunc(s.whole, isIn) {
		return true
	}
	for rest, found := text, true; found; {
		_, rest, found = bytes.Cut(rest, []byte("://"))
		if end := bytes.IndexAny(rest, `@/" `); end >= 0 && rest[end] == '@' {
			return true
		}
	}
	return false
}

// replaceURLs returns text with f applied to each URL in it.
func replaceURLs(text string, f func(string) string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, "://")
		if !found {
			return b.String() + text
		}
		start := len(strings.TrimRightFunc(before, func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }))
		end := len(text)
		if i := strings.IndexAny(after, " \t\r\n\"'<>\\"); i >= 0 {
			end -= len(after) - i
		}
		b.WriteString(text[:start])
		b.WriteString(f(text[start:end]))
		text = text[end:]
	}
}

// scrub returns a text without passwords or secrets in its URLs. A URL that
// cannot do without its secret goes whole. Elsewhere only long tokens are
// removed: a short one may be an ordinary word, and a gap would give it away.
func (s secrets) scrub(text string) string {
	text = replaceURLs(text, func(address string) string {
		address = s.strip(address)
		_, rest, _ := strings.Cut(address, "://")
		rest = rest[max(0, strings.IndexAny(rest, "/?#")):]
		isIn := func(token string) bool { return len(token) >= 6 && strings.Contains(rest, token) }
		if slices.Contains(s.whole, bare(address)) || slices.ContainsFunc(s.tokens, isIn) {
			return ""
		}
		return address
	})
	for _, secret := range slices.Concat(s.params, s.tokens) {
		if len(secret) >= 12 || strings.Contains(secret, "=") && len(secret) >= 8 {
			if text = strings.ReplaceAll(text, secret, ""); strings.Contains(text, secret) {
				return "" // closing the gap spelt it again
			}
		}
	}
	return text
}

// scrubJSON scrubs the text of each string in valid JSON.
func (s secrets) scrubJSON(doc []byte) (clean []byte, changed bool) {
	for {
		start := bytes.IndexByte(doc, '"')
		if start < 0 {
			return append(clean, doc...), changed
		}
		end := start + 1
		for ; doc[end] != '"'; end++ {
			if doc[end] == '\\' {
				end++
			}
		}
		literal := doc[start : end+1]
		var text string
		_ = json.Unmarshal(literal, &text) // neither call can fail on a string
		if scrubbed := s.scrub(text); scrubbed != text {
			literal, _ = json.Marshal(scrubbed)
			changed = true
		}
		clean, doc = append(append(clean, doc[:start]...), literal...), doc[end+1:]
	}
}

// strip returns an address without its user, and without the parameters that
// hold a secret. In a private source's items, any that is named like one goes too.
func (s secrets) strip(address string) string {
	if strings.Contains(address, "@") {
		address = userinfo.ReplaceAllString(address, "$1")
	}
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
		return slices.Contains(s.params, param) || slices.Contains(s.tokens, param) ||
			len(value) >= 6 && slices.Contains(s.tokens, value) || len(s.tokens) > 0 && secretParam.MatchString(name)
	})
	if len(params) > 0 {
		address += "?" + strings.Join(params, separator)
	}
	if hasFragment {
		address += "#" + fragment
	}
	return address
}
