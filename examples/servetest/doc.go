// Package servetest tests the handler inside real applications: behind routers
// and their middleware, with real readers, and as the docs show it.
package servetest
