package podcast

import (
	"time"

	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/ns"
)

// A Value says how apps can pay for listening.
type Value struct {
	Type       string      // required; for example "lightning"
	Method     string      // required; for example "keysend"
	Suggested  float64     // the amount per minute
	Recipients []Recipient // at least one
	TimeSplits []TimeSplit // only on an episode
}

// A Recipient gets a share of the payments of a [Value].
type Recipient struct {
	Name        string
	Type        string // required; for example "node" or "lnaddress"
	Address     string // required
	Split       int    // its number of shares
	CustomKey   string
	CustomValue string
	Fee         bool // Split is a percentage, taken before the rest is shared
}

func (v *Value) bind(n *bind.Node) {
	label.Required().Attr(n, "type", "Type", &v.Type)
	label.Required().Attr(n, "method", "Method", &v.Method)
	bind.Decimal.Attr(n, "suggested", "Suggested", &v.Suggested)
	bind.List(n, ns.Podcast, "valueRecipient", "Recipients", &v.Recipients, (*Recipient).bind)
	bind.List(n, ns.Podcast, "valueTimeSplit", "TimeSplits", &v.TimeSplits, (*TimeSplit).bind)
	n.Needs(ns.Podcast, "valueRecipient", "Recipients")
}

func (r *Recipient) bind(n *bind.Node) {
	label.Attr(n, "name", "Name", &r.Name)
	label.Required().Attr(n, "type", "Type", &r.Type)
	bind.Reference.Required().Attr(n, "address", "Address", &r.Address)
	bind.Count.Required().Attr(n, "split", "Split", &r.Split)
	bind.String.Attr(n, "customKey", "CustomKey", &r.CustomKey)
	bind.String.Attr(n, "customValue", "CustomValue", &r.CustomValue)
	bind.True.Attr(n, "fee", "Fee", &r.Fee)
}

// A TimeSplit sends the payments for part of an episode to other recipients, such
// as the band whose song is playing. It needs Remote or Recipients, but not both.
type TimeSplit struct {
	Start      time.Duration
	Duration   time.Duration // required
	Recipients []Recipient

	Remote           RemoteItem    // the feed or item whose recipients are paid
	RemoteStart      time.Duration // where in that item the part starts
	RemotePercentage *float64      // their share of the payments; if nil, 100
}

func (t *TimeSplit) bind(n *bind.Node) {
	bind.Offset.Required().Attr(n, "startTime", "Start", &t.Start)
	bind.Span.Required().Attr(n, "duration", "Duration", &t.Duration)
	bind.Span.Attr(n, "remoteStartTime", "RemoteStart", &t.RemoteStart)
	percentage.Attr(n, "remotePercentage", "RemotePercentage", &t.RemotePercentage)
	n.Element(ns.Podcast, "remoteItem", "Remote", func() { t.Remote.bind(n) })
	bind.List(n, ns.Podcast, "valueRecipient", "Recipients", &t.Recipients, (*Recipient).bind)
	switch {
	case t.Remote == RemoteItem{}:
		n.Needs(ns.Podcast, "valueRecipient", "Recipients")
	case len(t.Recipients) == 0:
		n.Needs(ns.Podcast, "remoteItem", "Remote")
	default:
		n.Warn(codes.BadValue, "Recipients",
			"a time split cannot have both recipients and a remote item, so it is ignored")
		n.Reject()
	}
}
