package feedtest

import (
	"runtime"
	"testing"
	"time"
)

// Ratio runs two functions by turns, so that both meet the same conditions, and
// reports how many times as fast ours is, in CPU time. A turn is long enough
// for each side to pay for collecting its own garbage.
func Ratio(b *testing.B, peerName string, ours, peer func()) {
	var cost [2]float64
	for b.Loop() {
		for side, run := range [...]func(){ours, peer} {
			runtime.GC()
			start, runs := CPUTime(), 0
			for ; CPUTime()-start < 100*time.Millisecond; runs++ {
				run()
			}
			cost[side] += float64(CPUTime()-start) / float64(runs)
		}
	}
	b.ReportMetric(cost[0]/float64(b.N), "ns/op")
	b.ReportMetric(cost[1]/cost[0], "x-"+peerName)
}
