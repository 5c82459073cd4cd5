package bind

import "github.com/feed/feed"

// Self returns the address of a repaired channel, whether it is given in Self or in Links.
func Self(c *feed.Channel) string {
	for _, l := range c.Links {
		if c.Self == "" && l.Rel == "self" {
			return l.URL
		}
	}
	return c.Self
}
