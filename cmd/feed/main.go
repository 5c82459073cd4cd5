// Feed shows, checks, converts, finds and merges web feeds.
//
// Run "feed help" for its commands. The manual is docs/command.md.
package main

import (
	"context"
	"os"
	"time"
)

func main() {
	a := &app{stdin: os.Stdin, stdout: consoleOf(os.Stdout), stderr: consoleOf(os.Stderr), now: time.Now}
	os.Exit(a.run(context.Background(), os.Args[1:]))
}
