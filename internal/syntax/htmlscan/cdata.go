package htmlscan

import "strings"

var cdataMarks = strings.NewReplacer("<![CDATA[", "", "]]>", "")

// UnwrapCDATA returns s without the marks of CDATA, if all of it is wrapped in
// them. They are left over from XML, and in HTML they hide the text.
func UnwrapCDATA(s string) string {
	if t := strings.TrimSpace(s); strings.HasPrefix(t, "<![CDATA[") && strings.HasSuffix(t, "]]>") {
		return cdataMarks.Replace(t)
	}
	return s
}
