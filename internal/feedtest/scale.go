package feedtest

import (
	"runtime"
	"testing"
	"time"
)

// Growth runs the jobs of size n and of size 10n by turns, and reports how
// many times the time and the memory the larger takes. Ten is linear.
func Growth(b *testing.B, n int, job func(size int) (run func())) {
	jobs := [2]func(){job(n), job(10 * n)}
	var took, allocated [2]float64
	for b.Loop() {
		for i, run := range jobs {
			runtime.GC()
			runtime.GC() // the second empties the pools, so that buffers count
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			start := time.Now()
			run()
			took[i] += time.Since(start).Seconds()
			runtime.ReadMemStats(&after)
			allocated[i] += float64(after.TotalAlloc - before.TotalAlloc)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[1]/took[0], "times-the-time")
	b.ReportMetric(allocated[1]/allocated[0], "times-the-memory")
}
