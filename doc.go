// Package feed publishes web feeds.
package feed
