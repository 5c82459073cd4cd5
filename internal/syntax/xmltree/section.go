package xmltree

import (
	"strings"

	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/syntax/chars"
)

// This file reads comments, CDATA sections, processing instructions and the DOCTYPE.

const (
	cdataStart, cdataEnd     = "<![CDATA[", "]]>"
	commentStart, commentEnd = "<!--", "-->"
)

var (
	declaration = lazy.Regexp(`^xml\s+version\s*=\s*("1\.\d+"|'1\.\d+')` +
		`(\s+encoding\s*=\s*("[A-Za-z][\w.-]*"|'[A-Za-z][\w.-]*'))?` +
		`(\s+standalone\s*=\s*("yes"|"no"|'yes'|'no'))?\s*$`)
	doctype = lazy.Regexp(`^<!DOCTYPE\s+[^\s"'<>\[]+` +
		`(\s+(SYSTEM|PUBLIC\s+("[^"]*"|'[^']*'))\s+("[^"]*"|'[^']*'))?\s*[\[>]`)
)

// maxProlog is how much of a declaration or a DOCTYPE is matched against its pattern.
const maxProlog = 4 << 10

func (p *parser) cdata() {
	at := p.pos
	if text, _ := p.section(cdataStart, cdataEnd); len(p.open) > 0 {
		p.addPiece(text)
		p.hasText = true
	} else {
		p.outside(at)
	}
}

func (p *parser) comment() {
	at := p.pos
	switch text, closed := p.section(commentStart, commentEnd); {
	case !closed:
		p.keepInText(at)
	case strings.Contains(text, "--") || strings.HasSuffix(text, "-"):
		p.fault(badComment, at, "")
	}
}

func (p *parser) instruction() {
	at := p.pos
	text, closed := p.section("<?", "?>")
	target, rest := text[:nameLen(text)], text[nameLen(text):]
	hasTarget := target != "" && (rest == "" || chars.IsSpace(rest[0]))
	switch isDeclaration := strings.EqualFold(target, "xml"); {
	case !closed:
		p.keepInText(at)
	case isDeclaration && at > 0:
		p.fault(lateDeclaration, at, "")
	case !hasTarget, isDeclaration && !isWellDeclared(text):
		p.fault(badDeclaration, at, p.src[at:p.pos])
	case p.root == nil && p.Instruction != nil:
		p.Instruction(target, rest, p.lineOf(at))
	}
}

// isWellDeclared knows the usual declarations, so that most programs never compile the pattern.
func isWellDeclared(text string) bool {
	switch text {
	case `xml version="1.0" encoding="UTF-8"`, `xml version="1.0" encoding="utf-8"`,
		`xml version="1.0"`:
		return true
	}
	return declaration().MatchString(text[:min(len(text), maxProlog)])
}

func (p *parser) doctype() {
	at := p.pos
	p.pos += doctypeLen(p.src[at:])
	text := p.src[at:p.pos]
	if p.hasDoctype || !doctype().MatchString(text[:min(len(text), maxProlog)]) {
		p.fault(badDeclaration, at, text)
	}
	if strings.Contains(text, "<!ENTITY") {
		p.fault(declaredEntities, at, "")
	}
	p.hasDoctype = true
}

// doctypeLen returns the length of the DOCTYPE that starts s.
func doctypeLen(s string) int {
	inString, inSubset := false, false
	for i := range len(s) {
		switch c := s[i]; {
		case c == '"':
			inString = !inString
		case inString:
		case c == '[', c == ']':
			inSubset = c == '['
		case c == '>' && !inSubset:
			return i + 1
		}
	}
	return len(s)
}

// keepInText reads a section that was never closed as text if it is among other
// text, as in "Why <?php is slow".
func (p *parser) keepInText(at int) {
	isInside := p.pos < len(p.src) && len(p.open) > 0
	if isInside && (p.hasText || p.lastChild() == nil) {
		p.addText(at)
	}
}

// section moves past a comment, a CDATA section or a processing instruction, and
// returns its content. One that is not closed would take in the rest of the
// document, so it ends at the end tag of the current element, if there is one.
func (p *parser) section(start, end string) (content string, closed bool) {
	at, from := p.pos, p.pos+len(start)
	to := p.index(from, end)
	switch {
	case to < len(p.src):
		n := p.runsOn(start, from, to)
		if n < 0 {
			p.pos = to + len(end)
			return p.src[from:to], true
		}
		p.far[end] = to
		p.fault(runOnSection, at, start)
		p.pos = from + n
		return p.src[from:p.pos], false
	case len(p.open) == 0:
		p.pos = from
	default:
		p.pos = p.index(from, p.endOfTop())
	}
	if p.pos < len(p.src) {
		p.fault(openSection, at, start)
	}
	return p.src[from:p.pos], false
}

// runsOn detects a section that lacks its end, and so seems to run on to the end
// of a later section. It returns the real length of such a section, or else -1.
//
// The document may be well-formed either way, so two signs are needed: the
// section closes the current element without having opened it, and then starts
// another section. Quoted or commented-out markup shows at most one of them.
func (p *parser) runsOn(start string, from, to int) int {
	content := p.src[from:to]
	// HTML is full of "<", so the search for a CDATA section starts at its "[".
	if len(p.open) == 0 || (start == cdataStart && !strings.Contains(content, cdataStart[2:])) {
		return -1
	}
	name := p.top().written
	if len(name) > len(content) {
		return -1
	}
	own, rest, found := strings.Cut(content, p.endOfTop())
	textFollows := trimLeft(rest) != "" && trimLeft(rest)[0] != '<'
	if !found || textFollows || strings.Contains(own, "<"+name) {
		return -1
	}
	before, _, again := strings.Cut(rest, start)
	if start != cdataStart {
		if again || strings.LastIndex(rest, cdataStart) > strings.LastIndex(rest, cdataEnd) {
			return len(own)
		}
		p.fault(doubtfulSection, from, start)
		return -1
	}

	// A post about XML may show both signs. So the later section must also be all
	// that an element holds, and this one must not continue one split at "]]>".
	lastTag := trimRight(before[max(0, strings.LastIndexByte(before, '<')):])
	tag, isTag := strings.CutSuffix(lastTag, ">")
	following := trimLeft(p.src[to+len(cdataEnd) : min(to+200, len(p.src))])
	after, isEnd := strings.CutPrefix(following, "</")
	if !again || !isTag || !isEnd || strings.HasSuffix(p.src[:from-len(start)], cdataEnd) {
		return -1
	}
	if later := tag[1 : 1+nameLen(tag[1:])]; later != name && later != after[:nameLen(after)] {
		return -1
	}
	return len(own)
}

// index returns the offset of the next delimiter, or the end of the document.
// It does not search twice for one that is far off.
func (p *parser) index(from int, delimiter string) int {
	if at := p.far[delimiter]; at >= from {
		return at
	}
	if i := strings.Index(p.src[from:], delimiter); i >= 0 {
		return from + i
	}
	p.far[delimiter] = len(p.src)
	return len(p.src)
}
