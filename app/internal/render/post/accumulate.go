package post

import (
	"errors"
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// mean is the running mean of a frame's samples. It passes to and fro between two textures, because
// WebGPU cannot both read and write one of four 32-bit channels.
type mean struct {
	samples        int
	weight         *wgpu.Buffer
	light, picture meanSteps
}

// sampleUniform mirrors struct Sample.
type sampleUniform struct {
	Unused uint32
	Weight float32
}

// meanSteps are by the texture that holds the newer mean.
type meanSteps struct{ add, resolve [2]step }

func (p *Pipelines) describeAccumulation() {
	wide := gpu.Texture(wgpu.TextureSampleTypeUnfilterableFloat, wgpu.TextureViewDimension2D)
	p.accumulate = newKernel("accumulate.wgsl", "accumulate",
		p.layout("accumulate", sampled(), wide, written(wgpu.TextureFormatRGBA32Float), gpu.Uniform()))
	p.accumulatePicture = newKernel("accumulate.wgsl", "accumulate_picture", p.accumulate.layouts...)
	p.resolve = newKernel("resolve.wgsl", "resolve", p.layout("resolve", wide, written(wgpu.TextureFormatRGBA16Float)))
	p.resolvePicture = newKernel("resolve_picture.wgsl", "resolve", p.layout("resolve", wide, written(wgpu.TextureFormatRGBA8Unorm)))
}

func (c *Chain) newMean() *mean {
	m := &mean{weight: c.scope.Buffer("sample weight", len(gpu.Bytes(&sampleUniform{})), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)}
	var views [2]*wgpu.TextureView
	for i := range views {
		views[i] = c.scope.Target("mean", c.width, c.height, wgpu.TextureFormatRGBA32Float, intermediateUsage).View
	}
	p := c.pipelines
	stepsOf := func(target gpu.Target, add, resolve *kernel) (steps meanSteps) {
		for i, newer := range views {
			steps.add[i] = newStep(c.scope, add, c.width, c.height, gpu.Bind(target.View), gpu.Bind(views[1-i]), gpu.Bind(newer), gpu.Bind(m.weight))
			steps.resolve[i] = newStep(c.scope, resolve, c.width, c.height, gpu.Bind(newer), gpu.Bind(target.View))
		}
		return steps
	}
	m.light, m.picture = stepsOf(c.hdr, &p.accumulate, &p.resolve), stepsOf(c.Output, &p.accumulatePicture, &p.resolvePicture)
	return m
}

// Accumulate adds the frame to a 32-bit mean, in the pass "accumulate". Samples count up from 0, which
// starts a new mean. Each needs a submit of its own, and all the same pre-exposure.
func (c *Chain) Accumulate(encoder *wgpu.CommandEncoder, timer *gpu.Timer, sampleIndex int) error {
	if err := c.weigh(sampleIndex); err != nil {
		return err
	}
	return c.record(encoder, timer, "accumulate", c.mean.light.add[c.mean.samples%2])
}

// AccumulatePicture is [Chain.Accumulate] for Output, which it leaves as the mean so far.
func (c *Chain) AccumulatePicture(encoder *wgpu.CommandEncoder, timer *gpu.Timer, sampleIndex int) error {
	if err := c.weigh(sampleIndex); err != nil {
		return err
	}
	if err := c.record(encoder, timer, "accumulate", c.mean.picture.add[c.mean.samples%2]); err != nil {
		return err
	}
	return c.record(encoder, timer, "resolve", c.mean.picture.resolve[c.mean.samples%2])
}

// weigh readies the mean for its next sample.
func (c *Chain) weigh(sampleIndex int) error {
	if c.mean == nil {
		c.mean = c.newMean()
	}
	if err := c.scope.Err(); err != nil {
		return err
	}
	m := c.mean
	if sampleIndex != 0 && sampleIndex != m.samples {
		return fmt.Errorf("sample %d is out of order: the mean holds %d", sampleIndex, m.samples)
	}
	m.samples = sampleIndex + 1
	return c.pipelines.queue.TryWriteBuffer(m.weight, 0, gpu.Bytes(&sampleUniform{Weight: 1 / float32(m.samples)}))
}

// Resolve replaces the frame with the mean of the samples so far, in the pass "resolve".
func (c *Chain) Resolve(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
	if c.mean == nil || c.mean.samples == 0 {
		return errors.New("no sample has been accumulated")
	}
	return c.record(encoder, timer, "resolve", c.mean.light.resolve[c.mean.samples%2])
}
