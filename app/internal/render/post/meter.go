package post

import (
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// Adaptation says how far automatic exposure moves towards what the meter sees. The zero value
// holds it still.
type Adaptation struct {
	// Instant moves it all the way.
	Instant bool
	// Seconds is the time since the view's last frame.
	Seconds float32
}

func (p *Pipelines) describeMeter() {
	files := []string{"meter.wgsl", "meter_judge.wgsl"}
	layouts := []*wgpu.BindGroupLayout{p.layout("meter", sampled(), gpu.WritableStorage()), p.metering}
	p.count = kernel{entry: "count", files: files, layouts: layouts}
	p.judge = kernel{entry: "judge", files: files, layouts: layouts}
}

func (p *Pipelines) bindMeter(scope *gpu.Scope, hdr gpu.Target) *wgpu.BindGroup {
	histograms := scope.Buffer("histograms", histogramsBytes, wgpu.BufferUsageStorage)
	return scope.BindGroup("meter", p.count.layouts[0], gpu.Entries(0, gpu.Bind(hdr.View), gpu.Bind(histograms)))
}

// Meter measures the frame, in the pass "meter". It adapts e's automatic exposure, and chooses the
// pre-exposure that the next [Exposure.Advance] brings in, which never lags.
//
// Two rounds of advancing, shading and metering settle a new view on radiances of 1e-6 to 1e9.
func (c *Chain) Meter(encoder *wgpu.CommandEncoder, timer *gpu.Timer, e *Exposure, adaptation Adaptation) error {
	seconds := adaptation.Seconds
	if adaptation.Instant {
		seconds = -1
	} else if !(seconds >= 0) {
		return fmt.Errorf("exposure cannot adapt over %v seconds", seconds)
	}
	p := c.pipelines
	if err := c.ready(&p.count, &p.judge); err != nil {
		return err
	}
	if err := e.begin(call{Seconds: seconds}); err != nil {
		return err
	}
	pass := timer.Compute(encoder, "meter")
	defer gpu.End(pass)
	pass.SetBindGroup(0, c.meter, nil)
	e.bindMetering(pass)
	pass.SetPipeline(p.count.pipeline)
	pass.DispatchWorkgroups(gpu.Workgroups(min(c.width, meterColumns), meterTile), gpu.Workgroups(min(c.height, meterRows), meterTile), 1)
	pass.SetPipeline(p.judge.pipeline)
	pass.DispatchWorkgroups(1, 1, 1)
	return nil
}
