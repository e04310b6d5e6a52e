// Package frame is what every pass works with: the [Context] of the frame that is being recorded, and
// the [View] that it is drawn for.
//
// A pass is a function of its arguments that returns its outputs. It borrows textures and bind groups
// from the context, and keeps what must outlast the frame in the view. It returns no error: one that
// cannot go on calls [Check], which abandons the frame. WebGPU places the barriers.
package frame

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/parallel"
)

// Context records one frame at a time, and lends what passes need for no longer than that.
type Context struct {
	*command.Frame
	Device *wgpu.Device
	Queue  *wgpu.Queue
	Timer  *gpu.Timer // may be nil
	// Itemised keeps compute passes of different names apart, so that each has its own time.
	Itemised bool
	// Number counts frames from 1.
	Number   uint64
	Counters Counters

	recording      gpu.Recording
	encoder        *wgpu.CommandEncoder
	began, splitAt time.Time
	splits         int // in this frame
	submitters     []submitter
	counts         []func(*Counters)
	textures       texturePool
	groups         groupCache
}

type submitter interface{ Submitted() }

// Counters describe a frame, summed over its views.
type Counters struct {
	LightsVisible    int
	InstancesDrawn   int
	DrawCalls        int
	BytesUploaded    int
	ShadowTilesDrawn int
	ParticlesAlive   int
	ViewsRendered    int
}

// NewContext returns a context that scope releases.
func NewContext(scope *gpu.Scope) *Context {
	c := &Context{Device: scope.Device(), Queue: scope.Device().GetQueue(), textures: texturePool{}, groups: groupCache{}}
	c.recording = gpu.Recording{Device: c.Device, Label: "frame"}
	scope.Adopt(c)
	return c
}

// Release frees all that the context has lent, and its timer.
func (c *Context) Release() {
	c.textures.dropIdle(math.MaxUint64)
	c.groups.dropIdle(math.MaxUint64)
	c.recording.Release()
	c.Timer.Release()
	c.Queue.Release()
}

// Submit records a frame's passes and submits them. It does not wait for the GPU.
func (c *Context) Submit(commands *command.Frame, passes func()) error {
	c.Frame, c.Number, c.Counters = commands, c.Number+1, Counters{}
	c.counts = slices.Delete(c.counts, 0, len(c.counts))
	err := c.record(passes)
	c.Timer.Submitted()
	for _, s := range c.submitters {
		s.Submitted()
	}
	c.Frame, c.encoder, c.submitters = nil, nil, slices.Delete(c.submitters, 0, len(c.submitters))
	c.textures.dropIdle(c.Number)
	c.groups.dropIdle(c.Number)
	return err
}

func (c *Context) record(passes func()) (err error) {
	defer c.recording.Reset()
	if c.recording.Sharing = gpu.ShareAll; c.Itemised {
		c.recording.Sharing = gpu.ShareByName
	}
	if c.encoder, err = c.recording.Next(); err != nil {
		return err
	}
	if c.began = time.Now(); c.splits > 0 {
		parallel.Rouse(2) // for the BVH and the shadows' plan
	}
	c.splitAt, c.splits = c.began, 0
	// An abandoned frame is still submitted: the uploads in it would not be made again.
	fault := Try(passes)
	c.Timer.Resolve(c.Encoder())
	return cmp.Or(fault, c.recording.Submit())
}

// RepaysACore reports whether work that takes some time is worth handing to another core. A frame with no traced light
// has too little else to do meanwhile, unless it has been long already.
func (c *Context) RepaysACore(work time.Duration) bool {
	const least, long = 50 * time.Microsecond, 500 * time.Microsecond
	return work > least && (c.Traces() || time.Since(c.began) > long) && runtime.GOMAXPROCS(0) > 1
}

// Split lets the passes that follow go into another encoder, so that both are finished at once. It may end any compute pass.
// Whether they do depends on the machine, and changes nothing that the GPU computes.
func (c *Context) Split() {
	if c.RepaysACore(time.Since(c.splitAt) / time.Duration(1+c.splits/runtime.GOMAXPROCS(0))) {
		c.encoder = Must(c.recording.Next())
		c.splitAt, c.splits = time.Now(), c.splits+1
	}
}

// AfterSubmit has a library's object told when the frame has been submitted. Call it before the object records.
func (c *Context) AfterSubmit(object submitter) { c.submitters = append(c.submitters, object) }

// CountLater adds what the GPU counts, and so is not known until the frame has run.
func (c *Context) CountLater(add func(*Counters)) { c.counts = append(c.counts, add) }

// Count describes the last frame.
func (c *Context) Count() Counters {
	counters := c.Counters
	for _, add := range c.counts {
		add(&counters)
	}
	return counters
}

// Write uploads bytes. All of a frame's writes land before any of its passes run.
func (c *Context) Write(buffer *wgpu.Buffer, offset uint64, bytes []byte) {
	c.Counters.BytesUploaded += len(bytes)
	Check(gpu.Write(c.Queue, c.encoder, buffer, int(offset), bytes))
}

// Copy copies a texture into another of its size.
func (c *Context) Copy(from, to gpu.Target) {
	size := wgpu.Extent3D{Width: from.Texture.GetWidth(), Height: from.Texture.GetHeight(), DepthOrArrayLayers: 1}
	Check(gpu.Outside(c.Encoder()).TryCopyTextureToTexture(from.Texture.AsImageCopy(), to.Texture.AsImageCopy(), &size))
}

// Encoder returns the encoder that records what follows. Its compute passes are shared, so copy or clear through [gpu.Outside].
func (c *Context) Encoder() *wgpu.CommandEncoder { return c.encoder }

// Compute returns a compute pass with some bind groups set, from group 0 on. It is shared, and needs no ending.
func (c *Context) Compute(name string, groups ...*wgpu.BindGroup) *wgpu.ComputePassEncoder {
	pass := c.Timer.Compute(c.encoder, name)
	SetGroups(pass, groups...)
	return pass
}

// Render begins a render pass over colour targets, which it does not clear. Depth may be nil. Finish it with [gpu.End].
func (c *Context) Render(name string, depth *wgpu.RenderPassDepthStencilAttachment, colors ...gpu.Target) *wgpu.RenderPassEncoder {
	d := wgpu.RenderPassDescriptor{Label: name, DepthStencilAttachment: depth}
	for _, color := range colors {
		d.ColorAttachments = append(d.ColorAttachments, wgpu.RenderPassColorAttachment{View: color.View, LoadOp: wgpu.LoadOpLoad, StoreOp: wgpu.StoreOpStore})
	}
	return c.Timer.Render(c.Encoder(), d)
}
