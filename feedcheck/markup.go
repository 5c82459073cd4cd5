package feedcheck

import (
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/schema"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// markup is the result of checking an XML document as it is written, before
// the reader makes sense of it.
type markup struct {
	problems []feed.Problem
	isEntry  bool // the document is a lone Atom entry
	hasDTD   bool // it refers to a DTD, which may declare entities
}

// maxProlog is how much of a document is searched for its declaration and DOCTYPE.
const maxProlog = 4 << 10

var (
	declaration = lazy.Regexp(`^<\?xml\s+version\s*=\s*["']([^"']*)["'](?:\s+encoding\s*=\s*["']([^"']*))?`)
	doctype     = lazy.Regexp(`^<!DOCTYPE\s+\S+\s+(?:PUBLIC|SYSTEM)\s[^>\[]*`)
)

// checkMarkup checks a document, given its bytes, its text and its root.
func checkMarkup(data, src string, root *xmltree.Node) markup {
	m := markup{problems: schema.Check(root, maxAlike), isEntry: strings.EqualFold(root.Local, "entry")}
	prolog := src[:min(len(src), maxProlog)]
	tag, _, _ := strings.Cut(prolog, ">")
	if d := declaration().FindStringSubmatch(tag); d != nil {
		if d[1] != "1.0" {
			m.warn(codes.XMLVersion, 1, `the XML version is not 1.0, so many readers refuse it; write version="1.0"`)
		}
		if contradictsMark(data, strings.ToLower(d[2])) {
			m.warn(codes.CharsetConflict, 1, "the byte order mark and the XML declaration name different character sets, "+
				"so strict readers refuse the document; declare the one that it is saved in")
		}
	}
	before, _, found := strings.Cut(prolog, "<!DOCTYPE")
	if line := 1 + strings.Count(before, "\n"); found && line <= root.Line {
		dtd := doctype().FindString(prolog[len(before):])
		m.hasDTD = dtd != ""
		isForOther := strings.Contains(dtd, "RSS 0.91") && root.Attr("version") != "0.91"
		if isForOther || strings.Contains(dtd, "my.netscape.com") {
			m.warn(codes.BadDoctype, line, "the DOCTYPE names a DTD that is gone or is for another version, "+
				"so readers that load it fail; remove the DOCTYPE")
		}
	}
	return m
}

// contradictsMark reports whether data starts with the byte order mark of another character set than the declared one.
func contradictsMark(data, declared string) bool {
	switch {
	case declared == "":
	case strings.HasPrefix(data, "\xEF\xBB\xBF"):
		return declared != "utf-8" && declared != "utf8"
	case strings.HasPrefix(data, "\xFF\xFE"), strings.HasPrefix(data, "\xFE\xFF"):
		return !strings.HasPrefix(declared, "utf-16") && !strings.Contains(declared, "ucs-2")
	}
	return false
}

func (m *markup) warn(code string, line int, message string) {
	m.problems = append(m.problems, feed.Problem{Severity: feed.Warning, Code: code, Line: line, Message: message})
}

// filter returns those of the reader's problems that a publisher needs.
func (m *markup) filter(read []feed.Problem) []feed.Problem {
	for i, p := range read {
		if p.Code == codes.HTMLEntity && m.hasDTD { // this is well-formed, though not for readers that skip the DTD
			read[i].Severity = feed.Warning
		}
	}
	return slices.DeleteFunc(read, func(p feed.Problem) bool {
		switch p.Code {
		case codes.NotKept, codes.MoreSource, codes.OtherContent: // these are about a copy of the feed
			return true
		case codes.UndefinedElement, codes.BadElement, codes.BadImage, codes.BadPeriod, codes.StrayText, codes.LetterCase:
			return p.Severity == feed.Warning // the content models report these, with exact lines
		}
		return false
	})
}
