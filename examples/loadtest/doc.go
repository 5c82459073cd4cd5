// Package loadtest puts the library under load, on loopback: a stress test,
// and benchmarks of the handler and of streaming.
package loadtest
