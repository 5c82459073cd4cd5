package uri

import (
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/idna"

	"github.com/feed/feed/internal/syntax/chars"
)

// Trim removes what browsers ignore in a URL: white space around it, and
// tabs and line breaks anywhere.
func Trim(s string) string {
	s = strings.TrimSpace(s)
	if chars.HasControl(s) {
		return dropBreaks.Replace(s)
	}
	return s
}

var dropBreaks = strings.NewReplacer("\t", "", "\n", "", "\r", "")

// repair escapes what each part cannot hold. It fails on a bad host or port.
func (p parts) repair() (_ parts, ok bool) {
	if p.authority != "" {
		if p.authority, ok = repairAuthority(p.authority); !ok {
			return p, false
		}
	}
	p.path = escape(p.path, inPath)
	p.query = escape(p.query, inPath)
	if p.fragment != "" {
		p.fragment = "#" + escape(p.fragment[1:], inPath)
	}
	return p, true
}

// punycode maps hosts as browsers do, which allow underscores, and hyphens anywhere.
var punycode = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.Transitional(false),
	idna.CheckHyphens(false))

// registrable is like punycode, with the registries' rule for hyphens.
var registrable = idna.New(idna.MapForLookup(), idna.StrictDomainName(false),
	idna.Transitional(false))

// HasOddHyphen reports whether the host of ref is an international name that
// browsers accept, but that has a hyphen where registries forbid one.
func HasOddHyphen(ref string) bool {
	if originLen(ref) > 0 {
		return false
	}
	host := Hostname(withTwoSlashes(Trim(ref)))
	return asciiHost(host, punycode) != asciiHost(host, registrable)
}

// maxHost is the length in bytes past which no name fits the DNS.
// Punycode is quadratic, so a longer one is not tried.
const maxHost = 4 * 253

func repairAuthority(authority string) (string, bool) {
	user, host := "", authority[2:]
	if i := strings.LastIndexByte(host, '@'); i >= 0 {
		user, host = escape(host[:i], inUser)+"@", host[i+1:]
	}
	host, port := cutPort(host)
	isBadPort := port != "" && strings.Trim(port[1:], "0123456789") != ""
	if isBadPort || (host == "" && user+port != "") {
		return "", false
	}
	if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
		ip, err := netip.ParseAddr(host[1 : len(host)-1])
		if err != nil || !ip.Is6() || ip.Zone() != "" {
			return "", false
		}
	} else if host = ASCIIHost(host); host == "" && authority != "//" {
		return "", false
	}
	if "//"+user+host+port == authority {
		return authority, true // unchanged, so it need not be copied
	}
	return "//" + user + host + port, true
}

// ASCIIHost returns a host name in ASCII, or "" if it cannot be one.
func ASCIIHost(name string) string { return asciiHost(name, punycode) }

func asciiHost(name string, profile *idna.Profile) string {
	if span(name, inHost) == len(name) {
		return name
	}
	if len(name) > maxHost {
		return ""
	}
	name, err := url.PathUnescape(name)
	if err != nil {
		return ""
	}
	name, err = profile.ToASCII(name)
	if err != nil || span(name, inHost) < len(name) {
		return ""
	}
	return name
}

// Escape percent-encodes what cannot stand in a path, query or fragment,
// and keeps the escapes that s already has.
func Escape(s string) string { return escape(s, inPath) }

// escape percent-encodes the bytes of s that are not of the given class.
func escape(s string, in uint8) string {
	if b := appendEscaped(make([]byte, 0, 512), s, in); len(b) > len(s) {
		return string(b)
	}
	return s
}

func appendEscaped(b []byte, s string, in uint8) []byte {
	const hex = "0123456789ABCDEF"
	for i := range len(s) {
		if c := s[i]; class[c]&in != 0 || (c == '%' && isEscape(s[i:])) {
			b = append(b, c)
		} else {
			b = append(b, '%', hex[c>>4], hex[c&15])
		}
	}
	return b
}

func isEscape(s string) bool {
	return len(s) >= 3 && s[0] == '%' && isHex(s[1]) && isHex(s[2])
}

func isHex(c byte) bool {
	return ('0' <= c && c <= '9') || ('a' <= c|0x20 && c|0x20 <= 'f')
}
