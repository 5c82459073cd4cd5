package aggregate

import (
	"cmp"
	"html"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/uri"
)

// A private feed's URL holds a password or a token, and the feed often repeats
// it. Nothing marks a token as one, so these parts of the URL may be secret:
//
//   - the user, the password and the other credentials (see credential.go);
//   - any part of the path or query that has minPart or more characters, and
//     is not in the feed's own site link.
//
// Nothing that repeats such a part is published, with one exception: a part
// that looks like a category's name may stay in text and in links to pages.
// A token may be only a piece of a part, as in "feedTOKEN.xml", so a file's URL
// counts as repeating a part if it has any minPart characters of it in a row.

const (
	minPart   = 10
	minSecret = 6 // a shorter credential would be found by chance, so it is removed only as a parameter
)

// secrets holds what a source's items must not repeat.
type secrets struct {
	credentials
	names     []string        // withheld only from the URLs of files and feeds
	runs      map[string]bool // likewise; each has minPart bytes
	addresses []string        // the feed's own, in the form that bare returns
	files     map[string]bool // the URLs of the current item's files that were withheld
}

// sourceURLs are the URLs by which a source's feed was reached.
type sourceURLs struct {
	page  string // the web page that announced it, if any
	feeds []string
}

// urls returns the URLs of a source whose feed is at the addresses. A listed
// page is the site, so it is not hidden as the feed's address may be.
func (s *source) urls(address string, viaPage bool, others ...string) sourceURLs {
	if viaPage {
		return sourceURLs{s.URL, append(others, address)}
	}
	return sourceURLs{"", append(others, address, s.URL)}
}

// secrets returns the secrets of a source's listed URL.
func (s *Source) secrets(site string) *secrets {
	return sourceURLs{page: s.URL}.secrets(site, s.Public)
}

// secrets returns the secrets of the URLs, for a feed with the given site link.
func (u sourceURLs) secrets(site string, public bool) *secrets {
	s := &secrets{runs: map[string]bool{}, files: map[string]bool{}}
	isSite := func(address string) bool { // but "/blog?format=rss" is not "/blog"
		return pathOf(address) == pathOf(site) && strings.Count(address, "=") <= strings.Count(site, "=")
	}
	if len(site) > maxURL || slices.ContainsFunc(u.feeds, isSite) {
		site = "" // a link to the feed itself vouches for nothing
	}
	site = dropParams(site, isSecretParam)
	for _, address := range append(slices.Clip(u.feeds), u.page) {
		parsed, err := url.Parse(uri.Resolve("", address))
		if err != nil {
			continue
		}
		if public {
			s.addPassword(parsed)
			continue
		}
		s.addCredentials(parsed, site)
		s.addPart(parsed.User.Username(), false)
		for _, p := range longParts(parsed) {
			if !contains(site, p.text) {
				s.addPart(p.text, p.isCategory)
				s.addRuns(p, site)
			}
		}
	}
	for _, address := range u.feeds {
		if public || address == "" {
			continue
		}
		stripped := bare(s.strip(address))
		if !isPlain(address, site) {
			s.addresses = append(s.addresses, stripped)
		}
		if containsAny(unescape(stripped), s.names) { // or a text could give the whole address away
			s.addToken(strings.Trim(stripped, ":/"))
		}
	}
	for _, token := range s.tokens {
		s.tokens = append(s.tokens, html.EscapeString(token))
	}
	// The longest goes first, so that removing a part does not hide the whole.
	slices.SortFunc(s.tokens, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	slices.Sort(s.names)
	s.tokens, s.names = slices.Compact(s.tokens), slices.Compact(s.names)
	return s
}

func (s *secrets) count() int { return len(s.tokens) + len(s.names) + len(s.params) }

// treatsFilesApart reports whether any secret is withheld from files' URLs alone.
func (s *secrets) treatsFilesApart() bool { return len(s.names)+len(s.runs) > 0 }

func (s *secrets) addPart(part string, isCategory bool) {
	switch {
	case part == "":
	case isCategory || isName(part):
		s.names = append(s.names, part)
	default:
		s.addToken(url.PathEscape(part))
	}
}

// addRuns adds the runs of a part, other than those that are in the site link or span words.
func (s *secrets) addRuns(p part, site string) {
	if p.isCategory {
		return
	}
	site = strings.ToLower(unescape(site))
	for i := 0; i+minPart <= len(p.text); i++ {
		run := p.text[i : i+minPart]
		isASCII := !strings.ContainsFunc(run, func(r rune) bool { return r > unicode.MaxASCII })
		if isASCII && (!isName(run) || !strings.Contains(run, "-")) && !strings.Contains(site, strings.ToLower(run)) {
			s.runs[run] = true
		}
	}
}

func (s *secrets) hasRun(url string) bool {
	for ; len(url) >= minPart && len(s.runs) > 0; url = url[1:] {
		if s.runs[url[:minPart]] {
			return true
		}
	}
	return false
}

// isName reports whether s has only hyphens and letters, none of them capitals.
func isName(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		return r != '-' && !unicode.In(r, unicode.Ll, unicode.Lo, unicode.M)
	})
}

// A part is a piece of a URL's path or query, unescaped.
type part struct {
	text       string
	isCategory bool // it comes after a word such as "tag", or reads as a heading
}

var (
	categoryWord  = lazy.Regexp(`(?i)^(cat|categor(y|ies|y_name)|tags?|tagged|labels?|topics?|author|option|-)$`)
	heading       = lazy.Regexp(`^([A-Z][a-z]+|[A-Za-z][a-z]+\d?(-([A-Za-z][a-z]+\d?|\d{4}))+)$`)
	feedExtension = lazy.Regexp(`(?i)(\.(atom|rss|rdf|xml|json|php|aspx?|cgi|html?))+$`)
)

// longParts returns the segments and parameter values of a URL that have minPart or
// more characters. It adds their long pieces, since a file's URL may repeat
// only the "abc" of "feed-abc.xml".
func longParts(u *url.URL) (parts []part) {
	add := func(text string, isCategory bool) {
		text = feedExtension().ReplaceAllString(text, "")
		isCategory = isCategory || heading().MatchString(text)
		isBreak := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }
		pieces := slices.Concat(
			[]string{text, text[strings.IndexAny(text, "-_")+1:]},
			strings.FieldsFunc(text, func(r rune) bool { return isBreak(r) && r != '-' && r != '_' }),
			strings.FieldsFunc(text, isBreak),
		)
		for _, piece := range slices.Compact(pieces) {
			if utf8.RuneCountInString(piece) >= minPart {
				parts = append(parts, part{piece, isCategory})
			}
		}
	}
	before := ""
	for segment := range strings.SplitSeq(u.EscapedPath(), "/") {
		add(unescape(segment), categoryWord().MatchString(before))
		before = segment
	}
	for param := range strings.SplitSeq(u.RawQuery, "&") {
		name, value, _ := strings.Cut(param, "=")
		add(unescape(value), categoryWord().MatchString(name))
		if strings.Trim(value, "=") == "" || !words().MatchString(name) {
			add(unescape(name), false)
		}
	}
	return parts
}

// repeats reports whether a URL, or a piece of one, repeats a secret.
func (s *secrets) repeats(url string, isFile bool) bool {
	if len(s.tokens)+len(s.names) == 0 {
		return false
	}
	plain := unescape(html.UnescapeString(url))
	has := func(secret string) bool {
		text := plain
		if isShortWord(secret) { // such as a user's name, which may well be in a host
			text = plain[len(hostPart().FindString(plain)):]
		}
		return len(secret) >= minSecret && strings.Contains(text, secret)
	}
	return slices.ContainsFunc(s.tokens, has) || isFile && (slices.ContainsFunc(s.names, has) || s.hasRun(plain))
}

var hostPart = lazy.Regexp(`^\w*://[^/?#]*`)

func isShortWord(s string) bool { return len(s) < minPart && isName(s) }

// url returns a URL without its user and without the parameters that hold a
// secret. It returns "" if a secret is elsewhere in it.
func (s *secrets) url(address string, isFile bool) string {
	clean := s.strip(address)
	if len(s.addresses) > 0 && slices.Contains(s.addresses, bare(clean)) {
		return ""
	}
	if !s.repeats(clean, true) {
		return clean
	}
	alone := strings.TrimRight(address, ".,:;!)") // those may belong to a sentence
	isFile = isFile || s.files[alone] || hasFileExtension(alone)
	if isFile && s.treatsFilesApart() {
		s.files[alone] = true
	}
	clean = dropParams(clean, func(param string) bool { return s.repeats(param, isFile) })
	if s.repeats(clean, isFile) {
		return ""
	}
	return clean
}

var (
	extension = lazy.Regexp(`^\.[a-z][a-z0-9]{1,3}$`)
	pageTypes = []string{".htm", ".html", ".php", ".asp", ".aspx", ".jsp", ".cfm", ".cgi", ".js", ".net", ".com"}
	embedding = lazy.Regexp(`(?i)(src|srcset|poster)\s*=\s*["']?$`)
)

func hasFileExtension(address string) bool {
	ext := strings.ToLower(path.Ext(pathOf(address)))
	return extension().MatchString(ext) && !slices.Contains(pageTypes, ext)
}

// text returns plain text or HTML without secrets, and with its URLs as url returns them.
func (s *secrets) text(text string) string {
	if !s.mayBeIn(text) {
		return text
	}
	text = replaceURLs(text, func(before, address string) string {
		return s.url(address, s.treatsFilesApart() && embedding().MatchString(before[max(0, len(before)-16):]))
	})
	// A gap in place of a short word would give the word away.
	long := func(secret string) bool { return len(secret) >= minSecret && !isShortWord(secret) }
	given := text
	for _, list := range [...][]string{s.params, s.tokens} {
		for _, secret := range list {
			if long(secret) {
				text = strings.ReplaceAll(text, secret, "")
			}
		}
	}
	remains := func(secret string) bool { return long(secret) && strings.Contains(text, secret) }
	if text != given && (slices.ContainsFunc(s.params, remains) || slices.ContainsFunc(s.tokens, remains)) {
		return "" // closing a gap spelt it again
	}
	return text
}

// mayBeIn is a quick test that lets most sources' texts go unsearched.
func (s *secrets) mayBeIn(text string) bool {
	return s.count() > 0 || strings.Contains(text, "@") ||
		slices.ContainsFunc(s.addresses, func(address string) bool {
			hostAndPath, _, _ := strings.Cut(strings.TrimLeft(address, ":/"), "?")
			return strings.Contains(text, hostAndPath)
		})
}

// replaceURLs returns text with f applied to each URL in it. F also gets the text before the URL.
func replaceURLs(text string, f func(before, url string) string) string {
	var b strings.Builder
	copied := 0
	for from := 0; ; {
		before, after, found := strings.Cut(text[from:], "://")
		if !found {
			break
		}
		start := from + len(strings.TrimRightFunc(before, func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }))
		from = len(text)
		if i := strings.IndexAny(after, " \t\r\n\"'<>\\"); i >= 0 {
			from -= len(after) - i
		}
		if clean := f(text[:start], text[start:from]); clean != text[start:from] {
			b.WriteString(text[copied:start])
			b.WriteString(clean)
			copied = from
		}
	}
	return b.String() + text[copied:]
}

// bare returns an address without its scheme and fragment.
func bare(address string) string {
	address, _, _ = strings.Cut(address[len(uri.Scheme(address)):], "#")
	return strings.ReplaceAll(address, "&amp;", "&")
}

func pathOf(address string) string {
	rest, _, _ := strings.Cut(address[len(hostPart().FindString(address)):], "#")
	rest, _, _ = strings.Cut(rest, "?")
	return strings.Trim(unescape(rest), "/")
}

// unescape decodes percent escapes, also those of a URL inside a URL.
func unescape(s string) string {
	for range 2 {
		if plain, err := url.PathUnescape(s); err == nil {
			s = plain
		}
	}
	return s
}

// contains reports whether a site link has a part, in any letter case.
func contains(site, part string) bool {
	return strings.Contains(strings.ToLower(unescape(site)), strings.ToLower(part))
}

func containsAny(s string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return len(part) >= minPart && strings.Contains(s, part) })
}
