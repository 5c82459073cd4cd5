package ext

import (
	"math"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/ns"
)

// Syndication is RSS 1.0's Syndication module, which tells readers how often a
// channel changes. It replaces the schedule derived from Channel.TTL.
type Syndication struct {
	Period    Period    // if empty, readers assume Daily
	Frequency int       // updates in each Period; if zero, readers assume one
	Base      time.Time // the start of any one period
}

// A Period is a unit of a [Syndication] schedule.
type Period string

// The periods.
const (
	Hourly  Period = "hourly"
	Daily   Period = "daily"
	Weekly  Period = "weekly"
	Monthly Period = "monthly"
	Yearly  Period = "yearly"
)

// Elements implements [feed.Extension].
func (y Syndication) Elements(s feed.Scope) []feed.Element { return bind.Write(s, y.bind) }

// Check reports the values that cannot be written.
func (y Syndication) Check(s feed.Scope) []feed.Problem {
	return bind.Check(s, "Syndication", y.bind)
}

func (y *Syndication) bind(n *bind.Node) {
	if !n.OnChannel() {
		return
	}
	period.Leaf(n, ns.Syndication, "updatePeriod", "Period", &y.Period)
	frequency.Leaf(n, ns.Syndication, "updateFrequency", "Frequency", &y.Frequency)
	bind.ISO8601.Leaf(n, ns.Syndication, "updateBase", "Base", &y.Base)
}

var (
	period    = bind.OneOf(Hourly, Daily, Weekly, Monthly, Yearly)
	frequency = bind.Whole(1, math.MaxInt)
)
