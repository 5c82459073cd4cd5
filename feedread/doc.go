// Package feedread reads feeds into the model of package feed, finds the feeds
// that a web page announces, and fetches both.
//
// [Parse] reads every version of RSS, Atom and JSON Feed, as sites really
// serve them. It recovers from what it can, lists each recovery, and returns
// a channel that can be encoded in any format:
//
//	res, err := feedread.Parse(file)
//	if err != nil {
//		return err // not a feed, or past a limit
//	}
//	for _, p := range res.Problems {
//		log.Print(p)
//	}
//	return res.Channel.Encode(os.Stdout, feed.Atom)
//
// Markup that the model has no field for is kept among the Extensions of the
// channel or the item, as [feed.Element] and [feed.Member] values.
//
// HTML in a feed is returned as its publisher wrote it, scripts included.
// Sanitise it before you show it.
//
// A [Client] fetches a feed by its address or by that of its site. It refuses
// private addresses unless told otherwise, so it can be given those that
// strangers supply.
package feedread
