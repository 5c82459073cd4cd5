// Package typed lets the encoder write the types of packages ext and podcast
// without calling their Elements methods, which build a tree for each item.
//
// Those packages import feed, so feed cannot name their types, nor this
// package feed's. That is why a value and its scope cross here as interfaces.
package typed

import (
	"reflect"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/xmlw"
)

// A Writer appends the elements of an extension to out. They need no repair.
type Writer func(extension any, out *Output)

// An Output is where the extensions of one document are written.
type Output struct {
	Scope   any // a *feed.Scope
	XML     xmlw.Fragment
	Strings *chars.Arena
	State   any // what the Writers keep between calls
}

// The Writers that stand for the methods Elements and ItemElements. They go
// by exact type, since a user's type that embeds one of ours may override
// those methods. They are filled during initialization.
var (
	Elements     = map[reflect.Type]Writer{}
	ItemElements = map[reflect.Type]Writer{}
)
