package feedread

import (
	"encoding/xml"
	"io"
	"strings"

	"github.com/feed/feed/internal/syntax/mediatype"
	"github.com/feed/feed/internal/syntax/uri"
)

// readStylesheets reads the xml-stylesheet instructions before the root.
// A channel keeps the first that can be written again, and the rest are reported.
func (r *reader) readStylesheets(src string) {
	start := src[:min(len(src), maxProlog)]
	if !strings.Contains(start, "?xml-stylesheet") { // "<" is slow to search for
		return
	}
	d := xml.NewDecoder(strings.NewReader(start))
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := d.RawToken()
		if _, isRoot := token.(xml.StartElement); isRoot || err != nil {
			return
		}
		if pi, ok := token.(xml.ProcInst); ok && pi.Target == "xml-stylesheet" {
			url := stylesheetURL(pi)
			if url != "" && r.Channel.Stylesheet == "" {
				r.Channel.Stylesheet = url
			} else {
				line, _ := d.InputPos()
				r.notKept(line, "", "instruction", pi.Target)
			}
		}
	}
}

// stylesheetURL returns the URL in an instruction, or "" if Channel.Stylesheet
// would mean something else by it.
func stylesheetURL(pi xml.ProcInst) string {
	var s struct {
		Href      string `xml:"href,attr"`
		Type      string `xml:"type,attr"`
		Alternate string `xml:"alternate,attr"`
	}
	d := xml.NewDecoder(strings.NewReader("<s " + string(pi.Inst) + "/>"))
	d.Strict = false // a bare "&" is common here
	if d.Decode(&s) != nil || s.Alternate == "yes" || uri.IsScript(uri.Trim(s.Href)) {
		return ""
	}
	isCSS := s.Type == "" || mediatype.Same(s.Type, "text/css") // XSLT has several types
	if isCSS != (mediatype.OfStylesheet(s.Href) == "text/css") {
		return ""
	}
	return uri.Trim(s.Href)
}
