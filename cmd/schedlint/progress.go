package main

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

// progress keeps one line on a terminal up to date, once a step has run for a second.
type progress struct {
	out     io.Writer
	enabled bool

	mu    sync.Mutex
	timer *time.Timer
	// shown is the width of the line on the screen.
	shown int
}

// start begins a step, which lasts until stop or the next start.
func (p *progress) start(step string) {
	p.stop()
	if !p.enabled {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	began := time.Now()
	var timer *time.Timer
	timer = time.AfterFunc(time.Second, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.timer == timer {
			p.shown, _ = fmt.Fprintf(p.out, "\r%s... %d s", step, int(time.Since(began).Seconds()))
			timer.Reset(time.Second)
		}
	})
	p.timer = timer
}

// stop ends the step and wipes its line, with spaces since old Windows consoles know no escape codes.
func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
	}
	if p.shown > 0 {
		_, _ = fmt.Fprintf(p.out, "\r%s\r", strings.Repeat(" ", p.shown))
	}
	p.timer, p.shown = nil, 0
}
