package feed

import (
	"time"

	"github.com/feed/feed/internal/atomicfile"
)

// WriteFile writes the channel to the named file, for a web server to serve.
// It creates any directories that are missing.
//
// Like a [Handler], it leaves out the items that are not yet due, so call it
// again when they are. To write every item, use [Channel.Encode].
//
// The file is replaced atomically, so no reader sees a part of it. If it
// already holds these bytes it is left untouched, so that its modification
// time, and with it the server's ETag and Last-Modified, stay as they are.
func (c *Channel) WriteFile(name string, f Format) error {
	if err := checkCall(c, f); err != nil {
		return err
	}
	due, _ := c.holdBack(time.Now())
	return Encoder{Format: f}.render(due, "", func(out rendering) error {
		return atomicfile.Publish(name, out.doc)
	})
}
