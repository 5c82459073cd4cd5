package sanitize

// An element is what the allow-list says about an element.
type element struct {
	name string
	kind
	attrs  string // the attributes allowed besides the global ones, as a list for hasWord
	parent string // the element that it must be in, if any
}

// A kind is a set of rules for where an element can be and what it can hold.
type kind uint16

const (
	block      kind = 1 << iota // ends an open paragraph
	void                        // has no content and no end tag
	heading                     // h1 to h6
	grid                        // part of a table that holds other parts, and no text
	math                        // MathML, which holds no HTML
	leaf                        // MathML that holds only text
	foreign                     // not HTML, so "/>" closes it and a block ends it
	dropped                     // left out with all that it holds
	barrier                     // tags inside it do not close elements outside it
	needsAttrs                  // its tags are left out if it has no allowed attribute
	unlisted                    // its tags are left out, and its content is kept

	// Whether these are kept is settled at their end, by what they hold.
	control    // a button or a heading's permalink, of no use in a feed
	lineNumber // perhaps the number of a line of code

	removable = dropped | control | lineNumber
)

// lookup returns the rules for an element with a lower-case name.
//
// The list is a switch, not a map, so that it costs nothing at program start.
func lookup(name string) element {
	e := element{name: name}
	switch name {
	case "abbr", "acronym", "b", "bdi", "bdo", "cite", "code", "dfn", "em", "i", "kbd", "mark",
		"picture", "ruby", "s", "samp", "small", "span", "strike", "strong", "sub", "sup", "tt",
		"u", "var":
	case "a":
		e.kind, e.attrs = needsAttrs, "href name referrerpolicy"
	case "q":
		e.attrs = "cite"
	case "del", "ins":
		e.attrs = "cite datetime"
	case "time":
		e.attrs = "datetime"
	case "meter", "progress":
		e.attrs = "value min max low high optimum"
	case "rp", "rt":
		e.parent = "ruby"
	case "br", "wbr":
		e.kind = void

	case "article", "aside", "div", "dl", "figcaption", "figure", "hgroup", "p", "pre", "section",
		"summary", "ul":
		e.kind = block
	case "address", "center", "fieldset", "footer", "form", "header", "legend", "main", "nav":
		e.name, e.kind = "div", block // so that the words around it stay apart
	case "h1", "h2", "h3", "h4", "h5", "h6":
		e.kind = block | heading
	case "hr":
		e.kind = block | void
	case "blockquote":
		e.kind, e.attrs = block, "cite"
	case "details":
		e.kind, e.attrs = block, "open"
	case "ol":
		e.kind, e.attrs = block, "start reversed type"
	case "li":
		e.kind, e.attrs, e.parent = block, "value", "ul"
	case "dd", "dt":
		e.kind, e.parent = block, "dl"

	case "table":
		e.kind, e.attrs = block|grid|barrier, "width summary"
	case "caption":
		e.kind, e.parent = block, "table"
	case "colgroup":
		e.kind, e.attrs, e.parent = block|grid, "span width", "table"
	case "col":
		e.kind, e.attrs, e.parent = block|void, "span width", "colgroup"
	case "thead", "tbody", "tfoot":
		e.kind, e.attrs, e.parent = block|grid, "align valign", "table"
	case "tr":
		e.kind, e.attrs, e.parent = block|grid, "align valign", "tbody"
	case "td", "th":
		e.kind, e.attrs, e.parent = block, "colspan rowspan scope abbr align valign width", "tr"

	case "img":
		e.kind, e.attrs = void, "src srcset sizes alt width height align referrerpolicy"
	case "audio":
		e.attrs = "src"
	case "video":
		e.attrs = "src poster width height"
	case "source":
		e.kind, e.attrs = void|needsAttrs, "src srcset sizes type media width height"
	case "track":
		e.kind, e.attrs = void|needsAttrs, "src kind srclang label"

	// MathML is safe to parse again only while it holds no HTML, so the ways back
	// into HTML are closed: leaves hold only text, and annotation-xml is dropped.
	case "math", "menclose", "merror", "mfenced", "mfrac", "mlabeledtr", "mmultiscripts", "mover",
		"mpadded", "mphantom", "mprescripts", "mroot", "mrow", "mspace", "msqrt", "mstyle",
		"msub", "msubsup", "msup", "mtable", "mtd", "mtr", "munder", "munderover", "none",
		"semantics":
		e.kind, e.attrs = foreign|math, mathAttrs
	case "annotation", "mi", "mn", "mo", "ms", "mtext":
		e.kind, e.attrs = foreign|math|leaf, mathAttrs
	case "annotation-xml":
		e.kind = foreign | math | dropped

	case "svg":
		e.kind = foreign | dropped
	case "datalist", "select", "template":
		e.kind = dropped | barrier
	default:
		e.kind = unlisted
	}
	return e
}

const (
	globalAttrs = "id class title lang dir"

	mathAttrs = `display displaystyle scriptlevel mathvariant encoding alttext accent accentunder
		fence form largeop movablelimits separator stretchy symmetric lspace rspace
		minsize maxsize width linethickness notation open close separators columnalign
		columnlines columnspacing columnspan rowalign rowlines rowspacing rowspan`
)

// tag returns the name to write. An unlisted element is opened only when its
// content may have to be left out.
func (e element) tag() string {
	if e.is(unlisted) {
		return "span"
	}
	return e.name
}

// role returns the name by which the element's children know their parent.
func (e element) role() string {
	switch e.name {
	case "ol":
		return "ul"
	case "thead", "tfoot":
		return "tbody"
	}
	return e.name
}

func (k kind) is(other kind) bool { return k&other != 0 }
