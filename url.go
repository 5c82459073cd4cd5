package feed

import (
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
)

// resolve returns ref as a valid absolute URL that is safe to follow, or "".
func resolve(base, ref string) string {
	if ref == "" || uri.IsPlain(ref) {
		return ref
	}
	if url := uri.Resolve(base, chars.Clean(ref)); !uri.IsScript(url) {
		return url
	}
	return ""
}

// maxBase is about the longest URL that web servers accept. A base is copied
// into each relative URL, so without a bound the output would be quadratic.
const maxBase = 8 << 10

// baseOf returns link if it can be a base for relative URLs, or else outer.
func baseOf(link, outer string) string {
	if len(link) <= maxBase && uri.HasHost(link) {
		return link
	}
	return outer
}

// itemBase returns the base for the relative URLs of an item with the given link.
func itemBase(link, channelBase string) string {
	if uri.IsItemBase(link, channelBase) {
		return baseOf(link, channelBase)
	}
	return channelBase
}

// isLocal reports whether a URL leads to the machine of whoever follows it.
func isLocal(url string) bool {
	host := uri.Hostname(url)
	if host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return true
	}
	if host == "" || host[0] > ':' { // it starts with a letter; parsing would allocate an error
		return false
	}
	ip, err := netip.ParseAddr(host)
	return err == nil && (ip.IsLoopback() || ip.IsUnspecified())
}

// isSigned reports whether a URL has a parameter of the kinds that make it temporary.
func isSigned(url string) bool {
	_, query, _ := strings.Cut(strings.ToLower(url), "?")
	for param := range strings.SplitSeq(query, "&") {
		name, _, _ := strings.Cut(param, "=")
		inName := func(part string) bool { return strings.Contains(name, part) }
		hasKeyword := slices.ContainsFunc([]string{"expir", "signature", "token", "hmac"}, inName)
		if hasKeyword || name == "sig" || name == "exp" {
			return true
		}
	}
	return false
}

// lacksScheme reports whether a relative reference seems to start with a host name.
func lacksScheme(ref, base string) bool {
	first, _, isFolder := strings.Cut(strings.ToLower(ref), "/")
	first, _, _ = strings.Cut(first, "?")
	switch ext := path.Ext(first); {
	case first == "" || first[0] == '.' || first[0] == '#':
		return false
	case first == uri.Hostname(base), strings.HasPrefix(first, "www."):
		return true
	case ext == ".com", ext == ".org", ext == ".net":
		return true
	case ext == ".php", ext == ".asp", ext == ".aspx", ext == ".jsp", ext == ".cgi":
		return false // as in index.php/about
	default: // folders seldom end in what could be a top-level domain
		return isFolder && len(ext) > 2 && strings.Trim(ext[1:], "abcdefghijklmnopqrstuvwxyz") == ""
	}
}

// lacksSlash reports whether the last segment of base seems to be a folder in
// which a relative reference was meant to be. Without a final slash, the reference replaces it.
func lacksSlash(ref, base string) bool {
	if ref == "" || strings.ContainsAny(ref[:1], "/?#") || strings.HasPrefix(ref, "../") {
		return false
	}
	base, _, _ = strings.Cut(base, "?")
	last := base[strings.LastIndexByte(base, '/')+1:]
	hasPath := strings.Count(base, "/") > len("//")
	seemsFolder := hasPath && last != "" && !strings.Contains(last, ".")
	return seemsFolder && !strings.HasPrefix(ref, last+"/")
}
