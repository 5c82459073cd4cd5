// Package servetest tests the handler inside real applications: behind routers
// and their middleware, with real readers, and as docs/serving.md shows it.
package servetest
