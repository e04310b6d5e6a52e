package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A terminal gets a bar once the wait is noticeable. A log gets a line now and then.
const barAfter, lineEvery = 500 * time.Millisecond, 10 * time.Second

// progress shows how far the indirect light has converged.
type progress struct {
	out      io.Writer
	terminal bool
	now      func() time.Time

	since time.Time // the wait began, or the last line was written
	bar   *progressbar.ProgressBar
}

func newProgress(out io.Writer) *progress {
	p := &progress{out: out, now: time.Now}
	if file, ok := out.(*os.File); ok {
		info, err := file.Stat()
		p.terminal = err == nil && info.Mode()&os.ModeCharDevice != 0
	}
	return p
}

// begin starts a wait, whose end leaves the terminal's line empty.
func (p *progress) begin() (end func()) {
	p.since = p.now()
	return p.erase
}

func (p *progress) report(share float32) {
	percent, waited := int(100*share), p.now().Sub(p.since)
	switch {
	case percent >= 100:
		p.erase()
	case p.terminal && waited >= barAfter:
		if p.bar == nil {
			p.bar = progressbar.NewOptions(100, progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription("Indirect light"),
				progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(true), progressbar.OptionThrottle(50*time.Millisecond))
		}
		p.bar.Set(percent)
	case waited >= lineEvery:
		p.since = p.now()
		fmt.Fprintf(p.out, "sconce: indirect light: %d%%\n", percent)
	}
}

func (p *progress) erase() {
	if p.bar != nil {
		p.bar.Clear()
		p.bar = nil
	}
}
