package xmltree

// A Fault is a way in which a document is not well-formed, or is doubtful.
type Fault int

// The faults, each with what the parser makes of it.
const (
	BeforeRoot       Fault = iota // text or tags before the root: skipped
	AfterRoot                     // the same after it: skipped
	LateDeclaration               // an XML declaration that is not the first thing: skipped
	Entities                      // a DTD that declares entities: skipped
	BareAmpersand                 // text
	BareBracket                   // a "<" that starts no tag, or a "]]>" that ends nothing: text
	HTMLEntity                    // decoded
	UnknownEntity                 // text
	BadReference                  // to a character that XML forbids: mended as by chars.Clean
	WindowsReference              // legal, but to a C1 control: read as Windows-1252
	BadAttribute                  // no value, no space before it, no quotes or too many: read as it was meant
	RepeatedAttr                  // the first stays
	EndTagCase                    // an end tag in another letter case: taken
	StrayEndTag                   // skipped
	MissingEndTag                 // the element ends with its parent
	OpenSection                   // a comment or CDATA section with no end: see parser.section
	RunOnSection                  // the same, but for the end of a later one: see parser.runsOn
	DoubtfulSection               // a comment that may be such a one: taken as it stands
	BadComment                    // one with "--" inside: skipped
	BadDeclaration                // a malformed XML declaration, processing instruction or DOCTYPE: skipped
	CutOff                        // the document ends inside the root
)
