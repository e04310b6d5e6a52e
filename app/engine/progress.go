package engine

import "sync"

// Progress reports how far loading has got, from 0 to exactly 1. It covers the models, particle systems and calls of
// [Engine.Expect] since it was last 1, including shader compilation. Once it is 1, none of them causes a stutter when
// it first appears. A model that has failed counts as done.
func (e *Engine) Progress() float32 { return e.progress.share() }

// progress counts loads. Any goroutine asks for one, and the render thread reports on them.
type progress struct {
	mutex sync.Mutex
	// before is how many had been asked for when all were last done.
	asked, arrived, before int
	compiled               float32
}

func (p *progress) ask() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.asked++
}

// report takes the count of all loads that have ever arrived, and the share of their shaders that is compiled.
func (p *progress) report(arrived int, compiled float32) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.arrived, p.compiled = arrived, compiled; arrived == p.asked && compiled == 1 {
		p.before = arrived
	}
}

func (p *progress) share() float32 {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch {
	case p.asked == p.before:
		return 1
	case p.arrived < p.asked:
		return float32(p.arrived-p.before) / float32(p.asked-p.before) / 2
	}
	return (1 + p.compiled) / 2
}

// request has the render thread do a load's work.
func (e *Engine) request(load event) {
	e.progress.ask()
	e.requests.put(func(p *presenter) error {
		p.uploads.arrived++
		return load(p)
	})
}
