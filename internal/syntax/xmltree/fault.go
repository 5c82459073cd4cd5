package xmltree

import "github.com/feed/feed/internal/codes"

// A Fault is a way in which a document is not well-formed, or is doubtful.
type Fault struct {
	Code    string
	Message string // the cause, the recovery and the fix; a %q takes the text at fault
	IsLegal bool   // strict readers accept it
}

// A Reporter is called for each fault, with the piece of the document that has it.
type Reporter func(f *Fault, line int, text string)

// Malformed returns a fault for which strict readers refuse a document.
func Malformed(code, cause, rest string) *Fault {
	return &Fault{Code: code, Message: cause + codes.Refused + rest}
}

// The faults that a caller may need to tell apart, or that JSON has too.
var (
	BeforeRoot = Malformed(codes.LeadingJunk, "%q comes before the document",
		"it is skipped; keep the server's messages out of the response")
	AfterRoot = Malformed(codes.TrailingJunk, "%q comes after the end",
		"it is skipped with all that follows; remove it")
)

var (
	lateDeclaration = Malformed(codes.LateDeclaration,
		"the XML declaration is not the very first thing",
		"remove what comes before it, even blank lines")
	badDeclaration = Malformed(codes.BadDeclaration, "%q is malformed",
		`it is skipped; a feed needs no more than <?xml version="1.0" encoding="UTF-8"?>`)
	cutOff = Malformed(codes.CutOff, "the document ends inside %q",
		"what is whole is read; look for a crash or a size limit on the server")

	bareAmpersand = Malformed(codes.BareAmpersand, "an & starts no reference",
		"it is read as text; write &amp;")
	bareBracket = Malformed(codes.BareBracket, "%q appears in text",
		"it is read as it is; write &lt; and &gt;")
	htmlEntity = Malformed(codes.HTMLEntity, "%q is HTML's and not XML's",
		"it is read as in HTML; write the character itself")
	unknownEntity = Malformed(codes.UnknownEntity, "%q is not one of XML's entities",
		"it is kept as text; write what it stands for")
	badReference = Malformed(codes.IllegalCharacter, "%q is a reference that XML forbids",
		"it is fixed or left out; write the character itself, or nothing")

	badAttribute = Malformed(codes.BadAttribute,
		"the attribute %q lacks a value, quotes or a space before it, "+
			"or has a quotation mark inside", `write name="value", with &quot; for a mark`)
	repeatedAttr = Malformed(codes.BadAttribute, "the attribute %q is given twice",
		"the first is read; remove one")
	endTagCase = Malformed(codes.LetterCase,
		"the end tag %q differs from its start tag in letter case", "spell the two alike")
	strayEndTag = Malformed(codes.StrayEndTag, "the end tag %q ends no element",
		"it is skipped; remove or escape it")
	missingEndTag = Malformed(codes.MissingEndTag, "%q has no end tag",
		"add one, or escape the tag if it is part of the text")

	badComment  = Malformed(codes.BadComment, "a comment has two hyphens inside it", "remove one")
	openSection = Malformed(codes.OpenSection, "%q is never closed",
		"it is taken to end with its element; close it")
	runOnSection = &Fault{Code: codes.OpenSection,
		Message: "%q is not closed within its element, so readers lose all up to the end " +
			"of a later one; it is taken to end with its element; close or escape it"}

	doubtfulSection = &Fault{Code: codes.OpenSection, IsLegal: true,
		Message: "%q runs past the end tag of its element, and all that it holds is skipped; " +
			"if that is a mistake, close or escape it"}
	declaredEntities = &Fault{Code: codes.DTD, IsLegal: true,
		Message: "the DTD declares entities, which careful readers, like this one, " +
			"never expand; write their text in their place"}
	windowsReference = &Fault{Code: codes.WindowsReference, IsLegal: true,
		Message: "%q is a control character, which some readers show as a box; " +
			"it is read as Windows-1252; write the character itself"}
)
