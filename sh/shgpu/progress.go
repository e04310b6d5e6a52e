package shgpu

import "cmp"

// Restart makes the next updates converge as fast as possible, with visible noise meanwhile. Use it for a still image
// or a bake. Without it, probes follow changes smoothly.
func (p *Probes) Restart() {
	if r, s := p.relighting, &p.stored; r != nil {
		if r.restart(s.count); len(s.pool.Cascades) > 0 {
			s.pool.Hurry()
			r.unsurveyed = s.count
		}
	}
}

func (r *relighting) restart(probes int) {
	r.batch.Restart, r.batch.Epoch, r.next, r.sweeps, r.ready = r.batch.Restart+1, r.batch.Epoch+1, 0, 0, false
	for i := range r.reshaped {
		r.reshaped[i].left = probes
	}
}

// Submitted tells the probes that every encoder they have recorded into has been submitted.
// Without it they never learn that they have converged, and so never stop updating.
func (p *Probes) Submitted() {
	if p.relighting != nil {
		p.relighting.feedback.Submitted()
	}
}

// Lit reports whether every probe has been lit at least once. Until then, shade with the sky alone. With cascades it is
// true as soon as one is usable, and shaders skip each grid until it is lit.
func (p *Probes) Lit() bool {
	s := &p.stored
	if p.relighting == nil {
		return p.loaded || s.count == 0
	}
	for _, g := range s.shown {
		if len(s.pool.Cascades) > 0 && g.uniform.Strength > 0 {
			return true
		}
	}
	return p.loaded || p.relighting.swept && (len(s.pool.Cascades) == 0 || len(s.shown) == 0)
}

// Ready reports whether the light is good enough to show, for example to end a loading screen. Unlike
// [Probes.Progress], it does not wait for the scene to stop changing. It becomes false again only after new grids, a
// restart, a replaced scene, or a camera jump that needs new cascades.
func (p *Probes) Ready() bool {
	return p.Progress() == 1 || p.relighting != nil && p.relighting.ready && p.stored.pool.Arrived()
}

// Progress estimates how far the probes have converged. It is exactly 1 once they have, which is
// known a few frames late unless the host waits for the GPU.
func (p *Probes) Progress() float32 {
	const withYoung = 0.95
	switch {
	case p.relighting == nil && p.Lit():
		return 1
	case p.relighting == nil:
		return 0
	case p.stored.pool.Busy():
		return withYoung * p.swept()
	}
	return p.swept()
}

// swept is the progress of the sweeps alone.
func (p *Probes) swept() float32 {
	r, span := p.relighting, p.stored.span()
	if span == 0 {
		return 1
	}
	heard, _ := r.feedback.Latest()
	sweeps, subsets := float32(heard.Sweeps)+min(float32(cmp.Or(r.next, span))/float32(span), 1), float32(max(r.batch.Subsets, 1))
	bounceShare := 8 / (7.1 + subsets)
	switch {
	case heard.Epoch != r.batch.Epoch:
		return 0
	case heard.Phase == bouncing:
		return bounceShare * sweeps / (sweeps + 3)
	case heard.Phase == refining:
		return bounceShare + (1-bounceShare)*sweeps/subsets
	case heard.Phase == following:
		return sweeps / (sweeps + subsets/2)
	}
	return 1
}
