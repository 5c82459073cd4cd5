package ext

import (
	"reflect"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
)

// Decode returns list with this package's types in place of the
// [feed.Element]s that they understand, one value for each module. It does
// not change list.
//
// Nothing is lost or written twice. An element stays as it is if it has a bad
// value, or a part that no field can hold. For a bad value, the result has an
// extra extension that writes nothing and lets [feed.Channel.Check] report it.
// Lists in text, such as keywords and points, are read up to 1 MiB for each
// module, and the rest stay as they are.
func Decode(list []feed.Extension) []feed.Extension {
	for _, m := range modules {
		list = m.decode(list)
	}
	return list
}

// Salvage converts as much of list as it can to this package's types, whether
// or not it has been decoded, and returns only those. Unknown parts and bad values are
// dropped, and HTML becomes plain text, so the result is safe to show or to
// publish even if the feed is not trusted.
func Salvage(list []feed.Extension) []feed.Extension {
	var typed []feed.Extension
	for _, m := range modules {
		if x, ok := m.salvage(list); ok && !reflect.ValueOf(x).IsZero() {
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
	bind.Register(describe)
	return module{
		func(list []feed.Extension) []feed.Extension { return bind.Decode(list, name, describe) },
		func(list []feed.Extension) (feed.Extension, bool) {
			return bind.Salvage(undecoded[T](list), describe)
		},
	}
}

// undecoded returns list with each T turned back into its elements, since a
// decoded value may hold HTML and URLs that Salvage must not pass on.
func undecoded[T feed.Extension](list []feed.Extension) []feed.Extension {
	if !bind.Has[T](list) {
		return list
	}
	// In JSON's scope no ID becomes a UUID, and no field becomes an element of RSS.
	onChannel := feed.Scope{Format: feed.JSON, Channel: &feed.Channel{}}
	onItem := feed.Scope{Format: feed.JSON, Channel: &feed.Channel{}, Item: &feed.Item{}}
	var elements []feed.Extension
	for _, x := range list {
		v, ok := bind.As[T](x)
		if !ok {
			elements = append(elements, x)
			continue
		}
		written := v.Elements(onItem) // the list does not say where it belongs
		if other := v.Elements(onChannel); len(other) > len(written) {
			written = other
		}
		for _, el := range written {
			elements = append(elements, el)
		}
	}
	return elements
}
