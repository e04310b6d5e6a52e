package post

import (
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
)

// Meter measures a view's radiance. It adapts the automatic exposure, and chooses the next frame's
// pre-exposure, which never lags.
func (p *Pass) Meter(c *frame.Context, v *frame.View, lit gpu.Target) {
	if v.Radiant() {
		p.meter(c, exposureOf(v), lit, settingsOf(c, v))
	}
}

// Two rounds of shading and metering settle a new view on radiances of 1e-6 to 1e9.
func (p *Pass) meter(c *frame.Context, e *exposure, lit gpu.Target, s settings) {
	e.set(c, s.arguments())
	e.newest = 1 - e.frame
	size := frame.SizeOf(lit)
	pass := c.Compute("meter", c.Bind("meter", p.count.layouts[0], gpu.Entries(0, gpu.Bind(lit.View), gpu.Bind(e.histograms))), e.bind(c, p.metering, e.newest))
	pass.SetPipeline(p.compile(&p.count))
	pass.DispatchWorkgroups(gpu.Workgroups(min(size.X, meterColumns), meterTile), gpu.Workgroups(min(size.Y, meterRows), meterTile), 1)
	pass.SetPipeline(p.compile(&p.judge))
	pass.DispatchWorkgroups(1, 1, 1)
}
