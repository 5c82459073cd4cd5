package feedread

import (
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread/internal/schema"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// This file has what [Parser.Validate] adds to reading.

// recovered warns of a fault in the structure of XML, and says how it was read.
// The schema owns such faults, so this is only for when it has not run.
func (r *reader) recovered(code string, line int, field, message string, values ...string) {
	if !r.validate {
		r.warn(code, line, field, message, values...)
	}
}

// maxProlog is how much of a document is searched for its declaration and DOCTYPE.
const maxProlog = 4 << 10

var (
	xmlVersion = lazy.Regexp(`^<\?xml\s+version\s*=\s*["']([^"']*)`)
	doctype    = lazy.Regexp(`^<!DOCTYPE\s+\S+\s+(?:PUBLIC|SYSTEM)\s[^>\[]*`)
)

// validateProlog checks what comes before the root.
func (r *reader) validateProlog(src string, root *xmltree.Node) {
	prolog, _, _ := strings.Cut(src[:min(len(src), maxProlog)], "<"+root.String())
	if m := xmlVersion().FindStringSubmatch(prolog); m != nil && m[1] != "1.0" {
		r.warn(codes.XMLVersion, 1, "",
			`the XML version is %q, so many readers refuse the document; write version="1.0"`, m[1])
	}
	declared := xmlEncoding(prolog)
	if _, name := lookupCharset(declared); declared != "" && !strings.HasPrefix(name, r.marked) {
		r.warn(codes.CharsetConflict, 1, "", "the byte order mark and the XML "+
			"declaration name different character sets"+refused+"declare the one it is saved in")
	}

	at := strings.Index(prolog, "<!DOCTYPE")
	if at < 0 {
		return
	}
	dtd := doctype().FindString(prolog[at:])
	isForOther := strings.Contains(dtd, "RSS 0.91") && root.Attr("version") != "0.91"
	if isForOther || strings.Contains(dtd, "my.netscape.com") {
		r.warn(codes.BadDoctype, lineAt(prolog, at), "", "the DOCTYPE names a DTD "+
			"that is gone or is for another version, so readers that load it fail; remove it")
	}
	// A DTD may declare HTML's entities. Only readers that skip it then refuse them.
	for i, p := range r.found {
		if dtd != "" && p.Code == codes.HTMLEntity {
			r.found[i].Severity = feed.Warning
		}
	}
}

// validateFeed checks a feed that has been read.
func (r *reader) validateFeed() {
	if r.Format == feed.JSON {
		r.invalid = schema.CheckJSON(r.Channel, r.Line, r.tally.Max)
	}
	if r.size > codes.MaxFeedSize {
		r.warn(codes.TooLarge, r.ChannelLine, "", codes.TooLargeMessage(r.size))
	}
}
