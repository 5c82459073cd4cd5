package feed

import (
	"bytes"

	"github.com/feed/feed/internal/atomicfile"
)

// WriteFile writes the channel to the named file, for a web server to serve.
//
// The file is replaced at one stroke, so no reader sees a part of it. If it
// already holds these bytes it is left untouched, so that its time of
// modification, and with it the server's validators, stay as they are.
func (c *Channel) WriteFile(name string, f Format) error {
	var b bytes.Buffer
	if err := c.Encode(&b, f); err != nil {
		return err
	}
	return atomicfile.Write(name, b.Bytes(), 0o666)
}
