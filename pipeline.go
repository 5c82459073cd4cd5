package feed

import (
	"time"

	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/htmlscan"
	"github.com/feed/feed/internal/typed"
)

// A pipeline takes a channel, and then one item at a time, through the three
// steps that make it fit for a format: repair, extensions and defaults.
// Encoding and checking both read from a pipeline, so the two cannot disagree.
type pipeline struct {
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
func (p *pipeline) open(c *Channel, guessedSelf string, newest time.Time) {
	at := p.report.onChannel()
	p.ids.identity = identityOf(c)
	p.channel = repairChannel(c, guessedSelf, p.ids.home, &p.report)
	p.base = p.channel.base()
	p.strings.Chunk = 48 * max(len(c.Items), 8) // room for a UUID each
	p.ids.strings, p.extras.Strings = &p.strings, &p.strings
	p.ids.plan(&p.channel, p.format == RSS1 || p.report.checking, &p.report)

	if len(c.Extensions) > 0 {
		p.extras.outdated = c.tie.outdated(c.fields)
		p.extras.add(c.Extensions, p.scopeOf(nil), at)
	}
	for _, e := range c.Extensions {
		if e, ok := e.(ItemExtension); ok && p.format != JSON {
			p.shared = append(p.shared, e)
		}
	}

	date := p.channel.Updated
	if date.IsZero() && p.format != JSON { // which has no date, so it is spared the search
		date = firstDate(newestDate(newest, c.Items), p.channel.Published)
	}
	p.head = newHead(&p.channel, p.format, guessedSelf, date, &p.ids, at)
	if !p.extras.hasAuthors() {
		p.head.itemAuthors = inheritedAuthors(&p.channel, p.format)
	}
}

// repair returns the channel's index'th item, repaired, and makes its urls and extras.
// All three are overwritten by the next call.
func (p *pipeline) repair(index int, given *Item) *Item {
	p.urls = p.urls[:0]
	urls, isExtended := &p.urls, len(given.Extensions)+len(p.shared) > 0
	if isExtended || p.report.checking {
		urls = nil // both read the content
	}
	repairItem(&p.item, index, given, p.base, &p.ids, &p.report, urls)
	p.extras.reset()
	if isExtended {
		scope, at := p.scopeOf(&p.item), p.report.onItem(index)
		p.extras.outdated = given.tie.outdated(given.fields)
		p.extras.add(given.Extensions, scope, at)
		for _, e := range p.shared {
			p.extras.addShared(e, scope, at)
		}
	}
	return &p.item
}

// complete adds the defaults that the format needs to the item that repair returned.
func (p *pipeline) complete(index int, it *Item) {
	if len(it.Authors) == 0 && len(p.head.itemAuthors) > 0 {
		// An item that names another feed as its source is not the work of this one's authors.
		namesSource := !it.Source.isZero() && p.format != JSON
		if !namesSource && !p.extras.hasCredit() {
			it.Authors = p.head.itemAuthors
		}
	}
	p.head.complete(it, p.format, &p.ids, p.report.onItem(index))
}

func (p *pipeline) scopeOf(it *Item) *Scope {
	if p.scope.Channel == nil {
		p.scope = Scope{Format: p.format, Channel: new(p.channel)} // an extension may keep it
		p.scope.Channel.Self = p.channel.self()
	}
	p.scope.Item = it
	return &p.scope
}

// recycle makes p ready for another channel. It keeps its lists' memory, but
// nothing that they held, which saves a fifth of the time on headlines in RSS 1.0.
// Memory takes time to clear, so small feeds do not go on paying for a large one's.
func (p *pipeline) recycle() {
	const small, large = 1 << 10, 1 << 15
	ids, nodes, urls := &p.ids, p.extras.XML, p.urls
	n := len(ids.list)
	isMostlyUnused := n > 0 && cap(ids.list) > small+16*n
	if n > large || isMostlyUnused {
		*ids = itemIDs{}
	}
	if cap(nodes) > small {
		nodes = nil
	}
	if cap(urls) > small {
		urls = nil
	}
	clear(ids.count)
	*p = pipeline{
		ids:    itemIDs{list: emptied(ids.list), iris: emptied(ids.iris), count: ids.count},
		urls:   emptied(urls[:cap(urls)]),
		extras: extras{Output: typed.Output{XML: emptied(nodes[:cap(nodes)])}},
	}
}

// emptied clears a list and returns it with no elements.
func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}
