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

	recording  gpu.Recording
	encoder    *wgpu.CommandEncoder
	computing  *wgpu.ComputePassEncoder // nil unless one is open
	computed   string                   // its name
	splitAt    time.Time
	splits     int // in this frame
	submitters []submitter
	counts     []func(*Counters)
	textures   texturePool
	groups     groupCache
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
	defer c.recording.Release()
	if c.encoder, err = c.recording.Next(); err != nil {
		return err
	}
	c.splitAt, c.splits = time.Now(), 0
	// An abandoned frame is still submitted: the uploads in it would not be made again.
	fault := Try(passes)
	c.Timer.Resolve(c.Encoder())
	return cmp.Or(fault, c.recording.Submit())
}

// leastSplit is about the recording time of as many commands as are worth another encoder, and a core to finish it.
const leastSplit = 50 * time.Microsecond

// Split lets the passes that follow go into another encoder, so that both are finished at once. It ends any compute pass.
// Whether they do depends on the machine, and changes nothing that the GPU computes. A frame with no traced light has too
// few commands to repay waking another core.
func (c *Context) Split() {
	if cores := runtime.GOMAXPROCS(0); cores > 1 && c.Traces() && time.Since(c.splitAt) > leastSplit*time.Duration(1+c.splits/cores) {
		c.EndCompute()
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
	Check(c.Queue.TryWriteBuffer(buffer, offset, bytes))
}

// Copy copies a texture into another of its size.
func (c *Context) Copy(from, to gpu.Target) {
	size := wgpu.Extent3D{Width: from.Texture.GetWidth(), Height: from.Texture.GetHeight(), DepthOrArrayLayers: 1}
	Check(c.Encoder().TryCopyTextureToTexture(from.Texture.AsImageCopy(), to.Texture.AsImageCopy(), &size))
}

// Encoder ends any pass from [Context.Compute], and returns the encoder that records what follows.
func (c *Context) Encoder() *wgpu.CommandEncoder {
	c.EndCompute()
	return c.encoder
}

// Compute returns a compute pass with some bind groups set, from group 0 on. A pass costs the CPU as much as several
// dispatches, so it stays open for the next caller, and the context ends it.
func (c *Context) Compute(name string, groups ...*wgpu.BindGroup) *wgpu.ComputePassEncoder {
	if c.computing == nil || c.Itemised && name != c.computed {
		c.computing, c.computed = c.Timer.Compute(c.Encoder(), name), name
	}
	SetGroups(c.computing, groups...)
	return c.computing
}

// EndCompute ends that pass, for a callback that returns to a library which holds the encoder.
func (c *Context) EndCompute() {
	if pass := c.computing; pass != nil {
		c.computing = nil
		gpu.End(pass)
	}
}

// Render begins a render pass over colour targets, which it does not clear. Depth may be nil. Finish it with [gpu.End].
func (c *Context) Render(name string, depth *wgpu.RenderPassDepthStencilAttachment, colors ...gpu.Target) *wgpu.RenderPassEncoder {
	d := wgpu.RenderPassDescriptor{Label: name, DepthStencilAttachment: depth}
	for _, color := range colors {
		d.ColorAttachments = append(d.ColorAttachments, wgpu.RenderPassColorAttachment{View: color.View, LoadOp: wgpu.LoadOpLoad, StoreOp: wgpu.StoreOpStore})
	}
	return c.Timer.Render(c.Encoder(), d)
}
