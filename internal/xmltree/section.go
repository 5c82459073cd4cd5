package xmltree

import (
	"regexp"
	"strings"

	"github.com/feed/feed/internal/chars"
)

// This file reads comments, CDATA sections, processing instructions and the DOCTYPE.

const (
	cdataStart, cdataEnd     = "<![CDATA[", "]]>"
	commentStart, commentEnd = "<!--", "-->"
)

var (
	declaration = regexp.MustCompile(`^xml\s+version\s*=\s*("1\.\d+"|'1\.\d+')` +
		`(\s+encoding\s*=\s*("[A-Za-z][\w.-]*"|'[A-Za-z][\w.-]*'))?(\s+standalone\s*=\s*("yes"|"no"|'yes'|'no'))?\s*$`)
	doctype = regexp.MustCompile(`^<!DOCTYPE\s+[^\s"'<>\[]+(\s+(SYSTEM|PUBLIC\s+("[^"]*"|'[^']*'))\s+("[^"]*"|'[^']*'))?\s*[\[>]`)
)

func (p *parser) cdata() {
	at := p.pos
	if text, _ := p.section(cdataStart, cdataEnd); len(p.open) > 0 {
		p.addPiece(text)
		p.solid = true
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
		p.fault(BadComment, at, "")
	}
}

func (p *parser) instruction() {
	at := p.pos
	text, closed := p.section("<?", "?>")
	target, rest := text[:nameLen(text)], text[nameLen(text):]
	switch isDeclaration := strings.EqualFold(target, "xml"); {
	case !closed:
		p.keepInText(at)
	case isDeclaration && at > 0:
		p.fault(LateDeclaration, at, "")
	case isDeclaration && !isWellDeclared(text), target == "", rest != "" && !chars.IsSpace(rest[0]):
		p.fault(BadDeclaration, at, p.src[at:p.pos])
	}
}

func isWellDeclared(text string) bool {
	return text == `xml version="1.0" encoding="UTF-8"` || text == `xml version="1.0" encoding="utf-8"` || declaration.MatchString(text)
}

func (p *parser) doctype() {
	at := p.pos
	p.next()
	text := p.src[at:p.pos]
	if p.hasDoctype || !doctype.MatchString(text) {
		p.fault(BadDeclaration, at, text)
	}
	if p.hasDoctype = true; strings.Contains(text, "<!ENTITY") {
		p.fault(Entities, at, "")
	}
}

// keepInText takes a section that was never closed for words, as in
// "Why <?php is slow", if it stands among words.
func (p *parser) keepInText(at int) {
	if p.pos < len(p.src) && len(p.open) > 0 && (p.solid || len(p.children) == p.open[len(p.open)-1].children) {
		p.addText(at)
	}
}

// section passes a comment, a CDATA section or a processing instruction, and
// returns its content. One that is not closed would take what follows with it,
// so it ends at the end tag of the current element, if there is one.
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
		p.remember(end, to)
		p.fault(RunOnSection, at, start)
		p.pos = from + n
		return p.src[from:p.pos], false
	case len(p.open) == 0:
		p.pos = from
	default:
		p.pos = p.index(from, "</"+p.open[len(p.open)-1].written+">")
	}
	if p.pos < len(p.src) {
		p.fault(OpenSection, at, start)
	}
	return p.src[from:p.pos], false
}

// runsOn returns the real length of a section that seems to lie between two
// offsets, if its end is really that of a later one, and otherwise -1.
//
// The document may be well-formed either way, so it takes two signs: the
// section closes the current element without having opened it, and then
// starts another section. Quoted or commented-out markup has one at most.
func (p *parser) runsOn(start string, from, to int) int {
	content := p.src[from:to]
	if len(p.open) == 0 || start == cdataStart && !strings.Contains(content, cdataStart[2:]) { // "[" is quicker to find
		return -1
	}
	name := p.open[len(p.open)-1].written
	own, rest, found := strings.Cut(content, "</"+name+">")
	if !found || strings.Contains(own, "<"+name) || !strings.HasPrefix(trimLeft(rest), "<") && trimLeft(rest) != "" {
		return -1
	}
	before, _, again := strings.Cut(rest, start)
	if start != cdataStart {
		if again || strings.LastIndex(rest, cdataStart) > strings.LastIndex(rest, cdataEnd) {
			return len(own)
		}
		p.fault(DoubtfulSection, from, start)
		return -1
	}

	// A post may speak of both. So the later section must also be all that an
	// element holds, and this one must not go on from one that was split at "]]>".
	tag, isTag := strings.CutSuffix(trimRight(before[max(0, strings.LastIndexByte(before, '<')):]), ">")
	after, isEnd := strings.CutPrefix(trimLeft(p.src[to+len(cdataEnd):min(to+200, len(p.src))]), "</")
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
	p.remember(delimiter, len(p.src))
	return len(p.src)
}

func (p *parser) remember(delimiter string, at int) {
	if p.far == nil {
		p.far = map[string]int{}
	}
	p.far[delimiter] = at
}
