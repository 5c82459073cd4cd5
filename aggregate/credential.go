package aggregate

import (
	"cmp"
	"html"
	"net/url"
	"slices"
	"strings"

	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/uri"
)

// This file serves IDs only: it hides nothing, and [uri.MayBePrivate] says what is private.
//
// An ID is derived from its source's URL without the credentials, so that a new token
// does not make old posts new. And an item's own ID is used only if it holds none.
// IDs never change, so neither may what this file finds, and it shares no code for that.

// credentials are the parts of a URL that are marked as secret by their place or their form.
type credentials struct {
	tokens []string // in each spelling
	params []string // name=value
	feeds  []string // the URLs that may have a token too short to find, as bare returns them
}

var (
	// words matches a part of a URL that reads as words, such as "my-blog", "rss2" or "2024".
	words = lazy.Regexp(`^@?((([A-Za-z][a-z]{0,14})?\d{0,2}|\d{4}|[A-Z]{3,4})([-_.+]|$))*$`)

	// mixed matches letters and digits, or the two cases, that alternate as they do in no word.
	mixed = lazy.Regexp(`^[^/]*((\d+[A-Za-z]+.*){3}|([a-z][A-Z].*){5}|[A-Z0-9]{7}[A-Z][A-Z0-9]{8})`)

	// secretParam and secretFolder match what a credential follows in a query and in a path.
	secretParam = lazy.Regexp(`(?i)^(.*(token|secret|passw(or)?d).*|` +
		`(.*[-_]|api|access|auth|feed|private)?(key|auth|jwt|pass|pwd?))$`)
	secretFolder = lazy.Regexp(`(?i)^(priv(ate)?|token|secret)$`)

	// openParam matches the parameters that select a public feed.
	openParam = lazy.Regexp(`^(feed|format|alt|type|output|cat|category|tag|lang|q|page)$`)

	userinfo = lazy.Regexp(`^(\w*://)[^/?#]*@`)
	hostPart = lazy.Regexp(`^://[^/?#]*`)

	// shortWord matches a token that text may well have by chance, such as a user's name.
	shortWord = lazy.Regexp(`^[-\p{Ll}\p{Lo}\p{M}]*$`)
)

// isToken reports whether s has the form of a token, as a UUID does.
func isToken(s string) bool {
	pieces := strings.FieldsFunc(s, func(r rune) bool { return r == '-' || r == '_' })
	isRandom := func(piece string) bool { return len(piece) >= 8 && !words().MatchString(piece) }
	return len(s) >= 12 && mixed().MatchString(s) && slices.ContainsFunc(pieces, isRandom)
}

func isOpenParam(name, value string) bool {
	isYouTube := name == "channel_id" || name == "playlist_id"
	return isYouTube || (openParam().MatchString(name) && !isToken(value))
}

func (c *credentials) addToken(escaped string) {
	if plain, _ := url.PathUnescape(escaped); plain != "" {
		c.tokens = append(c.tokens, escaped, plain, url.QueryEscape(plain))
	}
}

func (c *credentials) add(u *url.URL) {
	password, _ := u.User.Password()
	c.addToken(url.PathEscape(cmp.Or(password, u.User.Username())))
	for param := range strings.SplitSeq(u.RawQuery, "&") {
		name, value, hasValue := strings.Cut(param, "=")
		switch {
		case isOpenParam(name, value):
		case !hasValue && isToken(name):
			c.addToken(name)
		case secretParam().MatchString(name), isToken(value):
			c.addToken(value)
			c.params = append(c.params, param)
		case len(value) >= 8 && !words().MatchString(value): // a token, or a user's number
			c.params = append(c.params, param)
		}
	}
	before := ""
	for segment := range strings.SplitSeq(u.EscapedPath(), "/") {
		for i, piece := range strings.Split(segment, ".") {
			isMarked := i == 0 && len(piece) >= 6 && secretFolder().MatchString(before)
			if isMarked || isToken(piece) {
				c.addToken(piece)
			}
		}
		before = segment
	}
}

// credentialsOf returns the credentials of a listed URL, and of the URLs of its feed.
func credentialsOf(listed string, feeds ...string) (c credentials) {
	for _, address := range append(feeds, listed) {
		if u, err := url.Parse(uri.Resolve("", address)); err == nil {
			c.add(u)
		}
	}
	slices.Sort(c.tokens)
	slices.Sort(c.params)
	c.tokens, c.params = slices.Compact(c.tokens), slices.Compact(c.params)
	for _, address := range feeds {
		if address != "" && !isPlain(address) {
			c.feeds = append(c.feeds, bare(c.strip(address)))
		}
	}
	return c
}

// isPlain reports whether an address has no room for even a short token: it has
// only well-known parameters, and each segment reads as words.
func isPlain(address string) bool {
	u, err := url.Parse(address)
	if err != nil || !uri.IsWeb(address) || u.User != nil || u.Fragment != "" {
		return false
	}
	for param := range strings.SplitSeq(u.RawQuery, "&") {
		if name, value, _ := strings.Cut(param, "="); param != "" && !isOpenParam(name, value) {
			return false
		}
	}
	var c credentials
	c.add(u)
	isOdd := func(segment string) bool { return !words().MatchString(segment) }
	return len(c.tokens) == 0 && !slices.ContainsFunc(strings.Split(u.Path, "/"), isOdd)
}

// maxCredentials bounds the work of areIn, since a source chooses where it redirects.
const maxCredentials = 100

// areIn reports whether an item's own ID holds one of the credentials, or is the feed's URL.
func (c credentials) areIn(id string) bool {
	if len(c.tokens)+len(c.params) > maxCredentials {
		return true
	}
	isWord := func(s string) bool { return len(s) < 10 && shortWord().MatchString(s) }
	isInID := func(s string) bool { return len(s) >= 6 && strings.Contains(id, s) && !isWord(s) }
	if slices.ContainsFunc(c.tokens, isInID) || slices.ContainsFunc(c.params, isInID) {
		return true
	}
	for piece := range strings.SplitSeq(id, "'") { // an apostrophe ends a URL
		start := strings.Index(piece, "://")
		if start < 0 {
			continue
		}
		address := piece[start:]
		isInURL := func(token string) bool {
			plain := unescape(unescape(html.UnescapeString(address))) // it may have a URL inside
			if isWord(token) {
				plain = hostPart().ReplaceAllString(plain, "")
			}
			return len(token) >= 6 && strings.Contains(plain, token)
		}
		isFeed := slices.Contains(c.feeds, bare(address))
		if isFeed || c.strip(address) != address || slices.ContainsFunc(c.tokens, isInURL) {
			return true
		}
	}
	return false
}

func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}

// bare returns an address without its scheme and fragment.
func bare(address string) string {
	address, _, _ = strings.Cut(address[len(uri.Scheme(address)):], "#")
	return strings.ReplaceAll(address, "&amp;", "&")
}

// strip returns an address without its user, and without the parameters that hold
// one of the credentials. If there are any, it also drops those that are named like one.
func (c credentials) strip(address string) string {
	if strings.Contains(address, "@") {
		address = userinfo().ReplaceAllString(address, "$1")
	}
	address, query, hasQuery := strings.Cut(address, "?")
	if !hasQuery {
		return address
	}
	query, fragment, hasFragment := strings.Cut(query, "#")
	separator := "&"
	if strings.Contains(query, "&amp;") {
		separator = "&amp;"
	}
	if params := slices.DeleteFunc(strings.Split(query, separator), c.areInParam); len(params) > 0 {
		address += "?" + strings.Join(params, separator)
	}
	if hasFragment {
		address += "#" + fragment
	}
	return address
}

func (c credentials) areInParam(param string) bool {
	name, value, _ := strings.Cut(param, "=")
	return slices.Contains(c.params, param) || slices.Contains(c.tokens, param) ||
		(len(value) >= 6 && slices.Contains(c.tokens, value)) ||
		(len(c.tokens) > 0 && secretParam().MatchString(name))
}
