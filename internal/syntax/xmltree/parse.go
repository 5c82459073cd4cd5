package xmltree

import (
	"errors"
	"fmt"
	"strings"

	"github.com/feed/feed/internal/syntax/chars"
)

// The fixed limits.
const (
	MaxDepth = 200    // how deeply elements may nest
	MaxAttrs = 10_000 // in one element
)

// ErrNoRoot is the only error of Parse that does not say which limit the document is past.
var ErrNoRoot = errors.New("no root element")

// ErrTooDeep is the error for a document that is past MaxDepth.
var ErrTooDeep = fmt.Errorf("the document is nested more than %d deep", MaxDepth)

var errTooManyAttrs = fmt.Errorf("an element has more than %d attributes", MaxAttrs)

// TooManyNodes returns the error for a document that is past Options.MaxNodes.
func TooManyNodes(limit int) error {
	return fmt.Errorf("the document has more than %d elements, attributes or values", limit)
}

// TooManyFaults is like TooManyNodes, for faults.
func TooManyFaults(limit int) error {
	return fmt.Errorf("the document has more than %d syntax errors", limit)
}

// Options give Parse its limits, and the decisions that syntax alone cannot
// make. All but Loose and Instruction must be set.
type Options struct {
	// MaxNodes limits the number of elements and attributes, and so memory.
	// It also limits the number of faults, and so time.
	MaxNodes int

	// IsRoot is called for each start tag, with its offset, until it accepts one.
	IsRoot func(local string, offset int) bool

	// Namespace returns the URI to use for a declared namespace. For a prefix
	// that is not declared, uri is "".
	Namespace func(prefix, uri string, line int) string

	// Loose, if set, reports whether an element is one whose end tag people
	// leave out. A long run of those is closed, rather than refused as too deep.
	Loose func(*Node) bool

	// Instruction, if set, is called for each processing instruction before the root.
	Instruction func(target, text string, line int)

	Fault Reporter
}

// Parse calls use with the root of a document, which must have only legal
// characters, and "\n" as its line ending. The nodes are reused once use
// returns; their strings are not.
func Parse(src string, o Options, use func(root *Node)) error {
	m := memories.Get().(*memory)
	defer m.free()
	p := &parser{Options: o, memory: m, src: src, line: 1, scope: 1, far: map[string]int{}}
	p.copies.Chunk = 4 * longText
	for p.pos < len(src) && p.err == nil {
		p.step()
	}
	switch {
	case p.err != nil:
		return p.err
	case p.root == nil:
		return ErrNoRoot
	case len(p.open) > 0:
		p.fault(cutOff, len(src), p.top().String())
	}
	for len(p.open) > 0 {
		p.top().Cut = true
		p.close(len(src))
	}
	use(p.root)
	return nil
}

// A parser holds the state of reading one document.
type parser struct {
	Options
	*memory
	src string
	pos int
	err error

	line, lineAt  int // the line number at an offset
	count, faults int // how many nodes and faults so far

	root     *Node
	piece    string         // the current run of text, while it is one piece of the document
	hasText  bool           // that run is more than white space
	copies   chars.Arena    // see keep
	shadowed []binding      // what to restore when the open elements end
	scope    int            // changes whenever the meaning of a prefix does
	searched int            // how far passQuotes has looked without success
	far      map[string]int // see index

	hasDoctype bool
}

// A frame is an open element.
type frame struct {
	node     *Node
	content  int  // the offset after its start tag
	children int  // where its children start in parser.children
	shadowed int  // where its declarations start in parser.shadowed
	isStrict bool // known not to be Loose
}

func (p *parser) top() *Node { return p.open[len(p.open)-1].node }

// endOfTop returns the end tag of the current element.
func (p *parser) endOfTop() string { return "</" + p.top().written + ">" }

// lastChild returns the latest child of the current element, or nil.
func (p *parser) lastChild() *Node {
	if n := len(p.children); n > p.open[len(p.open)-1].children {
		return p.children[n-1]
	}
	return nil
}

// lineOf returns the line of an offset. It counts from the last one, which is near.
func (p *parser) lineOf(offset int) int {
	if offset >= p.lineAt {
		p.line += strings.Count(p.src[p.lineAt:offset], "\n")
	} else {
		p.line -= strings.Count(p.src[offset:p.lineAt], "\n")
	}
	p.lineAt = offset
	return p.line
}

func (p *parser) fault(f *Fault, offset int, text string) {
	p.addFaults(1)
	p.Fault(f, p.lineOf(offset), text)
}

func (p *parser) addFaults(n int) {
	p.faults += n
	if p.faults > p.MaxNodes {
		p.err = TooManyFaults(p.MaxNodes)
	}
}

// addNode counts an element or an attribute.
func (p *parser) addNode() {
	p.count++
	if p.count > p.MaxNodes {
		p.err = TooManyNodes(p.MaxNodes)
	}
}

// step reads one tag, section or run of text.
func (p *parser) step() {
	at, rest := p.pos, p.src[p.pos:]
	switch {
	case rest[0] != '<':
		n := len(rest) - len(trimLeft(rest))
		if n < len(rest) && rest[n] == '<' && len(p.open) > 0 { // most text is only indentation
			p.pos += n
			p.addPiece(rest[:n])
			return
		}
		n = strings.IndexByte(rest, '<')
		if n < 0 {
			n = len(rest)
		}
		p.pos += n
		p.addText(at)
	case len(rest) > 1 && rest[1] == '/':
		p.endTag()
	case len(rest) > 1 && nameByte[rest[1]] == startsName:
		p.startTag()
	case strings.HasPrefix(rest, cdataStart):
		p.cdata()
	case strings.HasPrefix(rest, commentStart):
		p.comment()
	case strings.HasPrefix(rest, "<?"):
		p.instruction()
	case strings.HasPrefix(rest, "<!DOCTYPE") && p.root == nil:
		p.doctype()
	default:
		p.notTag(at, at+1)
	}
}

// notTag reads a piece of the document that starts with "<" as text.
func (p *parser) notTag(from, to int) {
	if len(p.open) > 0 && to < len(p.src) {
		p.fault(bareBracket, from, "<")
	}
	p.pos = to
	p.addText(from)
}

// addText adds what lies between from and p.pos to the current run of text.
func (p *parser) addText(from int) {
	s := p.src[from:p.pos]
	trimmed := trimLeft(s)
	switch {
	case len(p.open) == 0:
		if trimmed != "" {
			p.outside(p.pos - len(trimmed))
		}
		return
	case trimmed == "":
		p.addPiece(s)
		return
	case strings.IndexByte(trimmed, '&') < 0:
		p.addPiece(s)
	default:
		p.text, p.piece = p.appendDecoded(append(p.text, p.piece...), s, from), ""
	}
	p.hasText = true
	if strings.IndexByte(s, ']') < 0 { // quicker than the search below
		return
	}
	if i := strings.Index(s, cdataEnd); i >= 0 {
		p.fault(bareBracket, from+i, cdataEnd)
	}
}

// addPiece adds to the current run of text, without copying if it is the first piece.
func (p *parser) addPiece(s string) {
	if len(p.text)+len(p.piece) == 0 {
		p.piece = s
	} else {
		p.text, p.piece = append(append(p.text, p.piece...), s...), ""
	}
}

// endText gives the current run of text to the node that it belongs to.
func (p *parser) endText() {
	s := p.piece
	if len(p.text) > 0 {
		s = chars.View(p.text)
	}
	if s != "" {
		if c := p.lastChild(); c != nil {
			c.Tail = p.keepText(s)
		} else {
			p.top().Text = p.keepText(s)
		}
	}
	if p.hasText {
		p.top().HasText = true
	}
	p.text, p.piece, p.hasText = p.text[:0], "", false
}

// outside reports something that comes before or after the root.
func (p *parser) outside(at int) {
	text, _, _ := strings.Cut(p.src[at:min(at+200, len(p.src))], "\n")
	if p.root == nil {
		p.fault(BeforeRoot, at, text)
	} else {
		p.fault(AfterRoot, at, text)
		p.pos = len(p.src)
	}
}
