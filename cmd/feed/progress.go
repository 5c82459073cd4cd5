package main

import (
	"cmp"
	"fmt"
	"strings"
)

// A progress is a bar that redraws one line of a terminal, and leaves no
// trace. Anywhere else it writes nothing.
type progress struct {
	out                 *console
	done, failed, total int
	drawn               int // columns
}

func (p *progress) start(total int) {
	p.total = total
	p.draw()
}

func (p *progress) step(failed bool) {
	if p.done++; failed {
		p.failed++
	}
	p.draw()
}

func (p *progress) draw() {
	if !p.out.terminal {
		return
	}
	room := cmp.Or(p.out.width, 80) - 1 // to write in the last column may wrap the line
	line := fmt.Sprintf("%d/%d feeds", p.done, p.total)
	if p.failed > 0 {
		line += fmt.Sprintf(", %d failed", p.failed)
	}
	if width := min(30, room-len(fmt.Sprintf("[] %d/%[1]d feeds, %[1]d failed", p.total))); width >= 5 {
		full := width * p.done / p.total
		line = "[" + strings.Repeat("=", full) + strings.Repeat(" ", width-full) + "] " + line
	}
	p.drawn = min(len(line), room)
	p.out.put("\r" + line[:p.drawn])
	_ = p.out.Flush() // nothing depends on the bar
}

func (p *progress) clear() {
	if p.drawn > 0 {
		p.out.put("\r" + strings.Repeat(" ", p.drawn) + "\r")
		_ = p.out.Flush()
	}
}
