package xmlw

import (
	"encoding/xml"
	"strings"
	"unicode/utf8"
)

// IsName reports whether s can be a prefix or a local name.
func IsName(s string) bool {
	for i := range len(s) {
		switch c := s[i]; {
		case 'a' <= c|0x20 && c|0x20 <= 'z', c == '_':
		case i > 0 && (('0' <= c && c <= '9') || c == '-' || c == '.'):
		case c >= utf8.RuneSelf:
			// encoding/xml has the tables of XML's fourth edition, which all parsers accept.
			t, _ := xml.NewDecoder(strings.NewReader("<" + s + "/>")).RawToken()
			start, ok := t.(xml.StartElement)
			return ok && start.Name.Local == s && !strings.Contains(s, ":")
		default:
			return false
		}
	}
	return s != ""
}
