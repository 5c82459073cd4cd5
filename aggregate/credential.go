package aggregate

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/uri"
)

// Item IDs are derived from a source's URL without its credentials, so that a
// new token does not make old posts new. IDs never change, so neither may what
// this file finds when it is given no site link. To hide more, change secret.go.

// credentials are the parts of a URL that are marked as secret by their place or their form.
type credentials struct {
	tokens []string // in each spelling
	params []string // name=value
}

var (
	// words matches a part of a URL that reads as words, such as "my-blog", "rss2" or "2024".
	words = lazy.Regexp(`^@?((([A-Za-z][a-z]{0,14})?\d{0,2}|\d{4}|[A-Z]{3,4})([-_.+]|$))*$`)

	// mixed matches letters and digits, or the two cases, that alternate as they do in no word.
	mixed = lazy.Regexp(`^[^/]*((\d+[A-Za-z]+.*){3}|([a-z][A-Z].*){5}|[A-Z0-9]{7}[A-Z][A-Z0-9]{8})`)

	// secretParam and secretFolder match what a credential follows in a query and in a path.
	secretParam = lazy.Regexp(
		`(?i)^(.*(token|secret|passw(or)?d).*|(.*[-_]|api|access|auth|feed|private)?(key|auth|jwt|pass|pwd?))$`)
	secretFolder = lazy.Regexp(`(?i)^(priv(ate)?|token|secret)$`)

	// openParam matches the parameters that select a public feed.
	openParam = lazy.Regexp(`^(feed|format|alt|type|output|cat|category|tag|lang|q|page)$`)

	userinfo = lazy.Regexp(`^(\w*://)[^/?#]*@`)
)

// isToken reports whether s has the form of a token. A UUID does, and "top-10s-of-the-1990s" does not.
func isToken(s string) bool {
	pieces := strings.FieldsFunc(s, func(r rune) bool { return r == '-' || r == '_' })
	return len(s) >= 12 && mixed().MatchString(s) &&
		slices.ContainsFunc(pieces, func(p string) bool { return len(p) >= 8 && !words().MatchString(p) })
}

func isSecretParam(param string) bool {
	name, _, _ := strings.Cut(param, "=")
	return secretParam().MatchString(name)
}

func isOpenParam(name, value string) bool {
	return name == "channel_id" || name == "playlist_id" || openParam().MatchString(name) && !isToken(value)
}

func (c *credentials) addToken(escaped string) {
	if plain, _ := url.PathUnescape(escaped); plain != "" {
		c.tokens = append(c.tokens, escaped, plain, url.QueryEscape(plain))
	}
}

func (c *credentials) addPassword(u *url.URL) {
	password, _ := u.User.Password()
	c.addToken(url.PathEscape(cmp.Or(password, u.User.Username())))
}

func (c *credentials) addCredentials(u *url.URL, site string) {
	c.addPassword(u)
	for param := range strings.SplitSeq(u.RawQuery, "&") {
		name, value, hasValue := strings.Cut(param, "=")
		switch {
		case isOpenParam(name, value):
		case !hasValue && isToken(name):
			c.addToken(name)
		case secretParam().MatchString(name), isToken(value):
			c.addToken(value)
			c.params = append(c.params, param)
		case len(value) >= 8 && !words().MatchString(value): // perhaps a token, perhaps a user's number
			c.params = append(c.params, param)
		}
	}
	before := ""
	for segment := range strings.SplitSeq(u.EscapedPath(), "/") {
		for i, piece := range strings.Split(segment, ".") {
			isMarked := i == 0 && len(piece) >= 6 && secretFolder().MatchString(before)
			if isMarked || isToken(piece) && !isShowID(piece, u, site) {
				c.addToken(piece)
			}
		}
		before = segment
	}
}

// isShowID reports whether a site link has a piece of a feed's path as the ID of
// a page elsewhere. If both URLs are in one folder, that folder may be the secret,
// unless the feed is that of a page inside it, as "ID/releases.atom" is.
func isShowID(piece string, feed *url.URL, site string) bool {
	page, err := url.Parse(site)
	if err != nil {
		return false
	}
	pageFolder, inside, found := strings.Cut(page.Path, piece)
	feedFolder, _, _ := strings.Cut(feed.Path, piece)
	isOfPage := len(inside) > len("/") && feed.Path == page.Path+".atom"
	return found && (isOfPage || pageFolder != feedFolder || hostOf(site) != hostOf("//"+feed.Host))
}

func credentialsOf(addresses ...string) (c credentials) {
	for _, address := range addresses {
		if u, err := url.Parse(uri.Resolve("", address)); err == nil {
			c.addCredentials(u, "")
		}
	}
	return c
}

// tokens returns the secrets that keep an item from using its own ID, even in a public source.
func (u sourceURLs) tokens() *secrets {
	s := &secrets{credentials: credentialsOf(append(slices.Clip(u.feeds), u.page)...)}
	for _, address := range u.feeds {
		if address != "" && !isPlain(address, "") {
			s.addresses = append(s.addresses, bare(s.strip(address)))
		}
	}
	return s
}

// isPlain reports whether an address has no room for even a short token: it has
// only well-known parameters, and each segment reads as words or is in the site link.
func isPlain(address, site string) bool {
	u, err := url.Parse(address)
	if err != nil || !uri.IsWeb(address) || u.User != nil || u.Fragment != "" {
		return false
	}
	var c credentials
	c.addCredentials(u, site)
	if len(c.tokens)+len(c.params) > 0 {
		return false
	}
	for param := range strings.SplitSeq(u.RawQuery, "&") {
		if name, value, _ := strings.Cut(param, "="); param != "" && !isOpenParam(name, value) {
			return false
		}
	}
	return !slices.ContainsFunc(strings.Split(u.Path, "/"), func(segment string) bool {
		return !words().MatchString(segment) && (site == "" || !contains(site, feedExtension().ReplaceAllString(segment, "")))
	})
}

// strip returns an address without its user, and without the parameters that hold
// one of the credentials. If there are any, it also drops those that are named like one.
func (c credentials) strip(address string) string {
	if strings.Contains(address, "@") {
		address = userinfo().ReplaceAllString(address, "$1")
	}
	return dropParams(address, func(param string) bool {
		_, value, _ := strings.Cut(param, "=")
		return slices.Contains(c.params, param) || slices.Contains(c.tokens, param) ||
			len(value) >= 6 && slices.Contains(c.tokens, value) || len(c.tokens) > 0 && isSecretParam(param)
	})
}

// dropParams returns an address, which may stand in HTML, without some of its parameters.
func dropParams(address string, drop func(param string) bool) string {
	address, query, hasQuery := strings.Cut(address, "?")
	if !hasQuery {
		return address
	}
	query, fragment, hasFragment := strings.Cut(query, "#")
	separator := "&"
	if strings.Contains(query, "&amp;") {
		separator = "&amp;"
	}
	if params := slices.DeleteFunc(strings.Split(query, separator), drop); len(params) > 0 {
		address += "?" + strings.Join(params, separator)
	}
	if hasFragment {
		address += "#" + fragment
	}
	return address
}
