package uri

import (
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/idna"
)

// Trim removes what browsers ignore in a URL: white space around it, and
// tabs and line breaks anywhere.
func Trim(s string) string {
	s = strings.TrimSpace(s)
	for i := range len(s) {
		if s[i] < ' ' {
			return dropBreaks.Replace(s)
		}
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
	p.path = escape(p.path, 0, inPath)
	p.query = escape(p.query, 0, inPath)
	if p.fragment != "" {
		p.fragment = escape(p.fragment, 1, inPath)
	}
	return p, true
}

// punycode maps hosts as browsers do, which allow underscores.
var punycode = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.Transitional(false))

// maxHost is the length in bytes past which no name fits the DNS.
// Punycode is quadratic, so a longer one is not tried.
const maxHost = 4 * 253

func repairAuthority(authority string) (string, bool) {
	user, host, port := "", authority[2:], ""
	if i := strings.LastIndexByte(host, '@'); i >= 0 {
		user, host = escape(host[:i], 0, inUser)+"@", host[i+1:]
	}
	if i := strings.LastIndexByte(host, ':'); i > strings.LastIndexByte(host, ']') {
		host, port = host[:i], host[i:]
	}
	if port != "" && strings.Trim(port[1:], "0123456789") != "" || host == "" && user+port != "" {
		return "", false
	}
	if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
		ip, err := netip.ParseAddr(host[1 : len(host)-1])
		if err != nil || !ip.Is6() || ip.Zone() != "" {
			return "", false
		}
	} else if host = Host(host); host == "" && authority != "//" {
		return "", false
	}
	if len(user)+len(host)+len(port) == len(authority)-2 && strings.HasPrefix(authority[2+len(user):], host) {
		return authority, true
	}
	return "//" + user + host + port, true
}

// Host returns a host name in ASCII, or "" if it cannot be one.
func Host(name string) string {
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
	name, err = punycode.ToASCII(name)
	if err != nil || span(name, inHost) < len(name) {
		return ""
	}
	return name
}

// Escape percent-encodes what cannot stand in a path, query or fragment,
// and keeps the escapes that s already has.
func Escape(s string) string { return escape(s, 0, inPath) }

// escape percent-encodes the bytes of s[from:] that are not of the given class.
func escape(s string, from int, in uint8) string {
	const hex = "0123456789ABCDEF"
	var b []byte
	done := 0
	for i := from + span(s[from:], in); i < len(s); i += 1 + span(s[i+1:], in) {
		if !isEscape(s[i:]) {
			b = append(append(b, s[done:i]...), '%', hex[s[i]>>4], hex[s[i]&15])
			done = i + 1
		}
	}
	if b == nil {
		return s
	}
	return string(append(b, s[done:]...))
}

func isEscape(s string) bool {
	return len(s) >= 3 && s[0] == '%' && isHex(s[1]) && isHex(s[2])
}

func isHex(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'f'
}
