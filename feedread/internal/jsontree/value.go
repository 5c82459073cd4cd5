// Package jsontree reads JSON into a tree that knows its line numbers, and keeps
// what it can of a document that is broken or cut off. encoding/json can do
// neither, and the tests compare the two on valid documents.
package jsontree

import "encoding/json"

// A Kind is the type of a value. The zero Kind is no value at all.
type Kind uint8

// The kinds.
const (
	Object Kind = iota + 1
	Array
	String
	Number
	Bool
	Null
)

// A Value is any JSON value, with its name if it is a member of an object.
//
// Only Source points into the document. The other strings are copies, so the
// caller can keep them and reuse the document's memory.
type Value struct {
	Name     string
	Text     string  // of a string, a number or a boolean
	Children []Value // of an object or an array
	Source   string  // the value as it is written, or "" if that is not valid JSON
	Line     int
	Kind     Kind
	Cut      bool // the readable part of the document ends inside it
}

// AppendJSON appends the value as valid JSON, which is its Source if it has one.
func (v *Value) AppendJSON(b []byte) []byte {
	switch {
	case v.Source != "":
		return append(b, v.Source...)
	case v.Kind == String:
		return appendString(b, v.Text)
	}
	brackets := "[]"
	if v.Kind == Object {
		brackets = "{}"
	}
	b = append(b, brackets[0])
	for i := range v.Children {
		if i > 0 {
			b = append(b, ',')
		}
		if v.Kind == Object {
			b = append(appendString(b, v.Children[i].Name), ':')
		}
		b = v.Children[i].AppendJSON(b)
	}
	return append(b, brackets[1])
}

func appendString(b []byte, s string) []byte {
	quoted, _ := json.Marshal(s) // a string cannot fail
	return append(b, quoted...)
}
