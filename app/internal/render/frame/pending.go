package frame

import "github.com/oliverbestmann/webgpu/wgpu"

// Pending holds dispatches until there is a pass to share. None may write what another binds. WebGPU then puts no barrier
// between them, and they fill the time in which a large GPU waits for a pass's slowest threads.
type Pending struct{ all []pendingDispatch }

type pendingDispatch struct {
	name   string
	record func(*wgpu.ComputePassEncoder)
}

// Add takes a function that sets its own pipeline and all its bind groups.
func (p *Pending) Add(name string, record func(*wgpu.ComputePassEncoder)) {
	p.all = append(p.all, pendingDispatch{name, record})
}

// Join records them all in another's pass.
func (p *Pending) Join(pass *wgpu.ComputePassEncoder) {
	for _, d := range p.all {
		d.record(pass)
	}
	p.all = nil
}

// Finish records those that are left.
func (p *Pending) Finish(c *Context) {
	for _, d := range p.all {
		d.record(c.Compute(d.name))
	}
	p.all = nil
}
