package xmltree

// A Fault is a way in which a document is not well-formed, or is doubtful.
type Fault int

// The faults, each with how the parser recovers.
const (
	BeforeRoot       Fault = iota // text or tags before the root: skipped
	AfterRoot                     // the same after it: skipped
	LateDeclaration               // an XML declaration that is not the first thing: skipped
	Entities                      // a DTD that declares entities: skipped
	BareAmpersand                 // text
	BareBracket                   // a "<" that starts no tag, or a "]]>" that ends nothing: text
	HTMLEntity                    // decoded
	UnknownEntity                 // text
	BadReference                  // to a character that XML forbids: fixed as by chars.Clean
	WindowsReference              // legal, but to a C1 control: read as Windows-1252
	BadAttribute                  // it lacks a value, a space or proper quotes: accepted
	RepeatedAttr                  // the first stays
	EndTagCase                    // an end tag in another letter case: accepted
	StrayEndTag                   // skipped
	MissingEndTag                 // the element ends with its parent
	OpenSection                   // a comment or CDATA section with no end: see parser.section
	RunOnSection                  // one that runs on to the end of a later one: see parser.runsOn
	DoubtfulSection               // a comment that may have run on: read as a comment
	BadComment                    // one with "--" inside: skipped
	BadDeclaration                // a malformed declaration, instruction or DOCTYPE: skipped
	CutOff                        // the document ends inside the root
)
