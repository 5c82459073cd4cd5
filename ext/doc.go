// Package ext provides the common modules of RSS and Atom as typed extensions.
//
// Put a value, or a pointer to one, in the Extensions of a channel or an item:
//
//	item.Extensions = append(item.Extensions,
//		ext.Slash{Comments: new(12)},
//		ext.Geo{Point: &ext.Point{Lat: 59.33, Lon: 18.07}})
//
// All the types behave alike. An empty field is not written. A bad value is
// left out, and [feed.Channel.Check] reports it with a path such as
// "Items[3].Geo.Point". URLs are made absolute and escaped, and one that could
// run a script is a bad value. An element replaces the one of the same name
// that a field would have produced. These modules are not written in JSON Feed;
// use [feed.Member] to extend that.
//
// [Decode] and [Salvage] build these types from the elements of a feed that was read.
package ext
