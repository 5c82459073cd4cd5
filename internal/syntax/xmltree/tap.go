package xmltree

import "io"

// A Tap is a document that package feedcheck gives to package feedread, in
// order to see what is made of it without reading and parsing it again.
type Tap struct {
	io.Reader

	// Data is set to the document's bytes, after any gunzipping.
	Data string

	// Visit is called with the text and the root of an XML document, before the
	// feed is read from them. The root may also be a lone Atom entry.
	Visit func(src string, root *Node)
}
