package ext

import (
	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
)

// Decode returns list with this package's types in place of the
// [feed.Element]s that they understand, one value for each module. It does
// not change list.
//
// Nothing is lost, and nothing will be written twice: an element that has a
// part which no field can hold stays as it is. So does one with a bad value,
// and the result then has one more extension, which writes nothing and tells
// [feed.Channel.Check] of it.
func Decode(list []feed.Extension) []feed.Extension {
	for _, m := range modules {
		list = m.decode(list)
	}
	return list
}

// Salvage returns only values of this package's types, with all that they can
// hold of the [feed.Element]s in list. Unknown parts and bad values are
// dropped, and HTML becomes plain text, so the result is fit to show or to
// publish though the feed was a stranger's.
func Salvage(list []feed.Extension) []feed.Extension {
	var typed []feed.Extension
	for _, m := range modules {
		if x, ok := m.salvage(list); ok {
			typed = append(typed, x)
		}
	}
	return typed
}

// Find returns the first extension in list that is a T or points to one.
func Find[T feed.Extension](list []feed.Extension) (T, bool) { return bind.Find[T](list) }

type module struct {
	decode  func([]feed.Extension) []feed.Extension
	salvage func([]feed.Extension) (feed.Extension, bool)
}

var modules = []module{
	moduleOf("Admin", (*Admin).bind),
	moduleOf("DublinCore", (*DublinCore).bind),
	moduleOf("Geo", (*Geo).bind),
	moduleOf("History", (*History).bind),
	moduleOf("Media", (*Media).bind),
	moduleOf("RSS2", (*RSS2).bind),
	moduleOf("Slash", (*Slash).bind),
	moduleOf("Syndication", (*Syndication).bind),
	moduleOf("Taxonomy", (*Taxonomy).bind),
	moduleOf("Thread", (*Thread).bind),
	moduleOf("Tombstones", (*Tombstones).bind),
	moduleOf("YouTube", (*YouTube).bind),
}

func moduleOf[T feed.Extension](name string, describe func(*T, *bind.Node)) module {
	return module{
		func(list []feed.Extension) []feed.Extension { return bind.Decode(list, name, describe) },
		func(list []feed.Extension) (feed.Extension, bool) { return bind.Salvage(list, describe) },
	}
}
