package xmltree

import (
	"errors"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"

	"github.com/feed/feed/internal/chars"
)

// MaxDepth is how deeply elements may nest.
const MaxDepth = 200

// The errors of Parse.
var (
	ErrNoRoot  = errors.New("no root element")
	ErrTooDeep = errors.New("elements nest too deeply")
	ErrTooMany = errors.New("too many elements and attributes")
)

const cdataStart, cdataEnd = "<![CDATA[", "]]>"

// Options tell Parse what syntax alone cannot. All must be set.
type Options struct {
	// MaxNodes bounds the number of elements and attributes, and so memory.
	MaxNodes int

	// IsRoot is asked about each start tag, at its offset, until it accepts one.
	IsRoot func(local string, offset int) bool

	// Namespace returns the URI to use for one that is declared, or for a
	// prefix that is not, which has the URI "".
	Namespace func(prefix, uri string, line int) string

	// Loose reports whether an element is one whose end tag people leave out.
	// A long run of those is closed, rather than refused as too deep.
	Loose func(*Node) bool

	// Fault is told of each fault, with the piece of the document that has it.
	Fault func(f Fault, line int, text string)
}

// Parse returns the root of a document, which must have only legal
// characters, and "\n" as its line ending.
func Parse(src string, o Options) (*Node, error) {
	// The lexer wants room for a sentinel, and writes to its input.
	in := parse.NewInputBytes(append(make([]byte, 0, len(src)+1), src...))
	p := &parser{Options: o, src: src, in: in, lexer: xml.NewLexer(in), line: 1, names: map[string]*Name{}, spaces: map[string]string{}}
	for p.pos < len(src) && p.err == nil {
		p.step()
	}
	switch {
	case p.err != nil:
		return nil, p.err
	case p.root == nil:
		return nil, ErrNoRoot
	case len(p.open) > 0:
		p.fault(CutOff, len(src), p.top().String())
	}
	for len(p.open) > 0 {
		p.top().Cut = true
		p.close(len(src))
	}
	return p.root, nil
}

// A parser decides what each "<" starts, and has the lexer read it.
type parser struct {
	Options
	src   string
	pos   int
	in    *parse.Input
	lexer *xml.Lexer
	err   error

	line, lineAt int // the line number at an offset

	root     *Node
	open     []frame
	children []*Node // those of all the open elements
	count    int

	text    []byte // the current run of text, unless it is just blank
	blank   string
	scratch []byte
	written []writtenAttr

	names    map[string]*Name
	spaces   map[string]string // by prefix
	shadowed []binding

	noEnd map[string]bool // the delimiters that the rest of the document lacks

	// Nodes and lists are cut from these, to spare an allocation each.
	nodes []Node
	attrs []Attr
	lists []*Node
}

// A frame is an open element.
type frame struct {
	node     *Node
	written  string // its name
	content  int    // offset
	children int    // where its own start in parser.children
	shadowed int    // and in parser.shadowed
}

func (p *parser) top() *Node { return p.open[len(p.open)-1].node }

func (p *parser) lineOf(offset int) int {
	if offset >= p.lineAt {
		p.line += strings.Count(p.src[p.lineAt:offset], "\n")
	} else {
		p.line -= strings.Count(p.src[offset:p.lineAt], "\n")
	}
	p.lineAt = offset
	return p.line
}

func (p *parser) fault(f Fault, offset int, text string) { p.Fault(f, p.lineOf(offset), text) }

// next has the lexer read the token at p.pos.
func (p *parser) next() xml.TokenType {
	p.in.Move(p.pos - p.in.Offset())
	p.in.Skip()
	t, _ := p.lexer.Next()
	p.pos = p.in.Offset()
	return t
}

func (p *parser) step() {
	at, rest := p.pos, p.src[p.pos:]
	switch {
	case rest[0] != '<':
		n := strings.IndexByte(rest, '<')
		if n < 0 {
			n = len(rest)
		}
		p.pos += n
		p.addText(at)
	case strings.HasPrefix(rest, "</"):
		p.endTag()
	case nameLen(rest[1:min(2, len(rest))]) > 0:
		p.startTag()
	case strings.HasPrefix(rest, cdataStart):
		if text := p.section(cdataStart, cdataEnd); len(p.open) > 0 {
			p.text = append(p.solidText(), text...)
		}
	case strings.HasPrefix(rest, "<!--"):
		p.section("<!--", "-->")
	case strings.HasPrefix(rest, "<?"):
		if s := p.section("<?", "?>"); at > 0 && len(s) > 3 && strings.EqualFold(s[:3], "xml") && chars.IsSpace(s[3]) {
			p.fault(LateDeclaration, at, "")
		}
	case strings.HasPrefix(rest, "<!DOCTYPE") && p.root == nil:
		if p.next(); strings.Contains(p.src[at:p.pos], "<!ENTITY") {
			p.fault(Entities, at, "")
		}
	default:
		p.notTag(at, at+1)
	}
}

// section passes a comment, a CDATA section or a processing instruction, and
// returns its content. One that never ends would take all the rest with it,
// so it ends at the end tag of the current element, if there is one.
func (p *parser) section(start, end string) string {
	at := p.pos
	rest := p.src[at+len(start):]
	if n := p.index(rest, end); n >= 0 {
		p.pos += len(start) + n + len(end)
		return rest[:n]
	}
	n := len(rest)
	if len(p.open) == 0 {
		n = 0
	} else if i := p.index(rest, "</"+p.open[len(p.open)-1].written+">"); i >= 0 {
		n = i
	}
	if p.pos += len(start) + n; p.pos < len(p.src) {
		p.fault(OpenSection, at, start)
	}
	return rest[:n]
}

// index is strings.Index for the rest of the document. It fails slowly only once.
func (p *parser) index(rest, delimiter string) int {
	if p.noEnd[delimiter] {
		return -1
	}
	i := strings.Index(rest, delimiter)
	if i < 0 {
		if p.noEnd == nil {
			p.noEnd = map[string]bool{}
		}
		p.noEnd[delimiter] = true
	}
	return i
}

// notTag takes a piece of the document that starts with "<" as text.
func (p *parser) notTag(from, to int) {
	if len(p.open) > 0 && to < len(p.src) {
		p.fault(BareBracket, from, "<")
	}
	p.pos = to
	p.addText(from)
}

// addText adds what lies between from and p.pos to the current run of text.
func (p *parser) addText(from int) {
	s := p.src[from:p.pos]
	solid := trimLeft(s)
	switch {
	case len(p.open) == 0:
		if solid != "" {
			p.outside(p.pos - len(solid))
		}
	case solid == "" && len(p.text)+len(p.blank) == 0:
		p.blank = s
	case solid == "":
		p.text, p.blank = append(append(p.text, p.blank...), s...), ""
	default:
		p.text = p.appendDecoded(p.solidText(), s, from)
		if i := strings.Index(s, cdataEnd); i >= 0 {
			p.fault(BareBracket, from+i, cdataEnd)
		}
	}
}

// solidText returns the current run of text, for more than white space to be appended.
func (p *parser) solidText() []byte {
	b := append(p.text, p.blank...)
	p.blank, p.top().HasText = "", true
	return b
}

// endText gives the current run of text to the node that it belongs to.
func (p *parser) endText() {
	s := p.blank
	if len(p.text) > 0 {
		s = string(p.text)
	}
	p.text, p.blank = p.text[:0], ""
	switch n := len(p.children); {
	case s == "":
	case n > p.open[len(p.open)-1].children:
		p.children[n-1].Tail = s
	default:
		p.top().Text = s
	}
}

// outside tells of something that stands before or after the root.
func (p *parser) outside(at int) {
	text, _, _ := strings.Cut(p.src[at:min(at+200, len(p.src))], "\n")
	if p.root == nil {
		p.fault(BeforeRoot, at, text)
	} else {
		p.fault(AfterRoot, at, text)
		p.pos = len(p.src)
	}
}

// cut returns n new elements of a slab, which it renews when it runs out.
func cut[T any](slab *[]T, n int) []T {
	if len(*slab) < n {
		*slab = make([]T, max(n, 64))
	}
	s := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return s
}
