package dates

import "time"

const oneDay = 24 * time.Hour

// A Period is a unit of RSS 1.0's Syndication module.
type Period struct {
	Name   string
	Length time.Duration
}

// Periods lists them all, shortest first.
var Periods = [...]Period{
	{"hourly", time.Hour}, {"daily", oneDay}, {"weekly", 7 * oneDay},
	{"monthly", 30 * oneDay}, {"yearly", 365 * oneDay},
}

// Schedule returns an interval as so many times in the shortest period that it
// divides, having first rounded an interval that divides none.
func Schedule(interval time.Duration) (period string, times int64) {
	interval = min(max(interval, time.Minute), 365*oneDay)
	for _, p := range Periods {
		if n := p.Length / interval; n > 0 && p.Length/n == interval {
			return p.Name, int64(n)
		}
	}
	i := 0
	for Periods[i].Length < interval {
		i++
	}
	length := Periods[i].Length
	return Schedule(length / ((length + interval/2) / interval))
}
