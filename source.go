package feed

import (
	"time"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/typed"
)

// A source takes a channel, and then one item at a time, through the three
// steps that make it fit for a format: repair, extensions and defaults.
// Encoding and checking both read from a source, so the two cannot disagree.
type source struct {
	format Format
	report report

	channel Channel // repaired, except for its Items
	base    string  // of its relative URLs
	head    head
	ids     itemIDs
	strings chars.Arena

	// What the latest call of open or repair has made.
	item   Item
	urls   htmlscan.Edits // still to be applied to the item's Content
	extras extras

	scope  Scope
	shared []ItemExtension // the channel's extensions that add to every item
}

// open makes the head of c and its extras. If c has no Self, guessedSelf is
// its address. Newest is the latest date of any items that c does not hold.
func (s *source) open(c *Channel, guessedSelf string, newest time.Time) {
	at := s.report.onChannel()
	s.channel = repairChannel(c, guessedSelf, &s.report)
	s.base = s.channel.base()
	s.strings.Chunk = 48 * max(len(c.Items), 8) // room for a UUID each
	s.ids.strings, s.extras.Strings = &s.strings, &s.strings
	s.ids.plan(&s.channel, identityOf(c), s.format == RSS1 || s.report.checking, &s.report)

	if len(c.Extensions) > 0 {
		s.extras.outdated = (&fields{channel: c}).outdated(c.ties)
		s.extras.add(c.Extensions, s.scopeOf(nil), at)
	}
	for _, e := range c.Extensions {
		if e, ok := e.(ItemExtension); ok && s.format != JSON {
			s.shared = append(s.shared, e)
		}
	}

	var date time.Time
	if s.format != JSON {
		date = channelDate(&s.channel, newest)
	}
	s.head = newHead(&s.channel, s.format, guessedSelf, date, &s.ids, at)
}

// repair returns the channel's index'th item, repaired, and makes its urls and extras.
// All three are overwritten by the next call.
func (s *source) repair(index int, given *Item) *Item {
	s.urls = s.urls[:0]
	urls, isExtended := &s.urls, len(given.Extensions)+len(s.shared) > 0
	if isExtended || s.report.checking {
		urls = nil // both read the content
	}
	s.item = repairItem(index, given, s.base, &s.ids, &s.report, urls)
	s.extras.reset()
	if isExtended {
		scope, at := s.scopeOf(&s.item), s.report.onItem(index)
		s.extras.outdated = (&fields{item: given}).outdated(given.ties)
		s.extras.add(given.Extensions, scope, at)
		for _, e := range s.shared {
			s.extras.addShared(e, scope, at)
		}
	}
	return &s.item
}

// complete adds the defaults that the format needs to the item that repair returned.
func (s *source) complete(index int, it *Item) {
	s.head.complete(it, s.format, &s.ids, s.report.onItem(index))
}

func (s *source) scopeOf(it *Item) *Scope {
	if s.scope.Channel == nil {
		s.scope = Scope{Format: s.format, Channel: new(s.channel)} // a copy, which an extension may keep
		s.scope.Channel.Self = s.channel.self()
	}
	s.scope.Item = it
	return &s.scope
}

// recycle makes s ready for another channel. It keeps its lists' memory, but
// nothing that they held. Memory takes time to clear, so small feeds do not go
// on paying for a large one's.
func (s *source) recycle() {
	const small, large = 1 << 10, 1 << 15
	ids, nodes := &s.ids, s.extras.XML
	if n := len(ids.list); n > large || n > 0 && cap(ids.list) > small+16*n {
		*ids = itemIDs{}
	}
	if cap(nodes) > small {
		nodes = nil
	}
	clear(ids.count)
	*s = source{
		ids:    itemIDs{list: emptied(ids.list), iris: emptied(ids.iris), count: ids.count},
		extras: extras{Output: typed.Output{XML: emptied(nodes[:cap(nodes)])}},
	}
}

// emptied clears a list and returns it with no elements.
func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}
