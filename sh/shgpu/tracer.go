package shgpu

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/trace"
)

const (
	tracerTexelBytes = 16
	tracerRowBytes   = trace.RowTexels * tracerTexelBytes
)

// Tracer keeps a scene's newest snapshot on the GPU, for the probes and for your own compute passes. It does not call
// [trace.Scene.Commit]: you do.
type Tracer struct {
	// These are replaced with the hook.
	hooked    *gpu.Scope
	hook      *Hook
	clear     bool // its shader has what glass needs
	bound     *gpu.Composition
	resources []gpu.Resources
	group     *wgpu.BindGroup

	scene  *trace.Scene
	scope  *gpu.Scope
	queue  *wgpu.Queue
	header *wgpu.Buffer
	source Traced
	poser  poser
	joined []byte // the part of a row that is about to be written

	// These are replaced when the scene outgrows them.
	sized     *gpu.Scope
	memory    gpu.Target
	rows      int
	mostRows  int
	mostBound uint64 // bytes of a storage buffer

	// shown is what the shader sees, and held what the memory is known to have, if anything.
	shown, held      *trace.Snapshot
	generation, sent uint64
	released         bool
}

// NewTracer returns a tracer, which has nothing until its first upload.
func NewTracer(device *wgpu.Device, scene *trace.Scene) (*Tracer, error) {
	scope := gpu.NewScope(device)
	t := &Tracer{
		hooked: gpu.NewScope(device),
		header: scope.Buffer("traced scene's header", len(scene.Snapshot().Header()), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst),
		scene:  scene, scope: scope, queue: device.GetQueue(), sized: gpu.NewScope(device),
		mostRows: int(device.GetLimits().MaxTextureDimension2D), mostBound: device.GetLimits().MaxStorageBufferBindingSize,
		shown: scene.Snapshot(), poser: poser{scope: gpu.NewScope(device), sized: gpu.NewScope(device)},
	}
	t.source.tracer = t
	scope.Adopt(t.queue)
	if err := cmp.Or(scope.Err(), t.SetHook(nil)); err != nil {
		t.Release()
		return nil, err
	}
	return t, nil
}

// TracerPart returns [trace.Options.Shader] and its bindings, for a compute shader that cannot spare a whole bind group
// for [Tracer.Group]. It does not include the [Hook]. Bind it with [Tracer.Entries].
func TracerPart(options trace.Options) gpu.Part {
	return gpu.Part{Shader: options.Shader, Layout: gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Uniform(), gpu.Texture(wgpu.TextureSampleTypeUint, wgpu.TextureViewDimension2D))}
}

// Shader returns [trace.Shader] and the hook, for a bind group that has nothing else.
func (t *Tracer) Shader(group uint32) wgsl.Source {
	return tracerParts(t.hook, trace.Options{Clear: t.clear}).Shader(group)
}

// Entries returns the resources for [TracerPart]. They are valid from one upload to the next.
func (t *Tracer) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(firstBinding, gpu.Bind(t.header), gpu.Bind(t.memory.View))
}

// Layout returns the layout of [Tracer.Group], for the compute stage.
func (t *Tracer) Layout() *wgpu.BindGroupLayout { return t.bound.Layout }

// Group returns the bind group. It is valid from one upload to the next.
func (t *Tracer) Group() *wgpu.BindGroup { return t.group }

// Generation changes whenever the shader or the layout does: when the hook changes, and when the scene first has glass.
// Recreate your pipelines then.
func (t *Tracer) Generation() uint64 { return t.generation }

// ExpectGlass switches to the shader that supports glass now, so that the scene's first glass does not change
// [Tracer.Generation] later. Call [Tracer.Upload] before the next pass that traces.
func (t *Tracer) ExpectGlass() error {
	if t.clear {
		return nil
	}
	err := t.SetHook(t.hook)
	t.clear = err == nil
	return err
}

// Origin returns the world position that the shader's positions are relative to, as of the last upload.
func (t *Tracer) Origin() mgl32.Vec3 { return t.shown.Origin() }

// Replaced returns [trace.Snapshot.Replaced], as of the last upload. When it changes, discard any cached lighting.
func (t *Tracer) Replaced() uint64 { return t.shown.Replaced() }

// BytesUploaded returns all that has been sent to the GPU so far.
func (t *Tracer) BytesUploaded() uint64 { return t.sent }

// Source returns the source that lights probes from this tracer, and is released with it. It is always the same one.
func (t *Tracer) Source() *Traced { return &t.source }

// Upload sends what the scene's commits have changed. Call it once in a submit, before any pass that traces.
// If the scene has changed and has poses, it records one compute pass, "refit".
func (t *Tracer) Upload(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
	if t.released {
		return gpu.ErrReleased
	}
	now, held := t.scene.Snapshot(), t.held
	if now == held {
		return t.bind()
	}
	if now.Clear() {
		if err := t.ExpectGlass(); err != nil {
			return err
		}
	}
	if rows := (now.Size() + tracerRowBytes - 1) / tracerRowBytes; rows > t.rows {
		if err := t.grow(rows); err != nil {
			return err
		}
		held = nil
	}
	t.held = nil // a failure leaves the memory between two snapshots
	bytes, err := t.write(now, held)
	if err == nil {
		err = t.poser.record(t, encoder, timer, now)
	}
	if err != nil {
		return fmt.Errorf("sh: uploading the traced scene: %w", err)
	}
	t.shown, t.held, t.sent = now, now, t.sent+uint64(bytes)
	return t.bind()
}

// grow makes room for some rows and a quarter more. After an error the old memory is still there.
func (t *Tracer) grow(rows int) error {
	const rowsPerMiB = 1 << 20 / tracerRowBytes
	if rows > t.mostRows {
		return fmt.Errorf("sh: the scene takes %d MiB to trace, and this GPU holds %d MiB: share meshes between instances, or use fewer triangles",
			(rows+rowsPerMiB-1)/rowsPerMiB, t.mostRows/rowsPerMiB)
	}
	// An odd count, as lavapipe compiles every pass that traces again when a texture's side becomes a power of two.
	rows = min((rows+rows/4+1)|1, t.mostRows)
	scope := gpu.NewScope(t.scope.Device())
	memory := scope.Target("traced scene", trace.RowTexels, rows, wgpu.TextureFormatRGBA32Uint, wgpu.TextureUsageTextureBinding|wgpu.TextureUsageCopyDst)
	if err := scope.Err(); err != nil {
		scope.Release()
		return err
	}
	t.sized.Release()
	t.sized, t.memory, t.rows = scope, memory, rows
	return nil
}

func (t *Tracer) write(now, held *trace.Snapshot) (count int, err error) {
	// A write costs as much as copying many pages, so those that adjoin in a row are joined.
	at := 0
	for offset, data := range now.Writes(held) {
		if offset != at+len(t.joined) || offset%tracerRowBytes == 0 {
			if err := t.sendJoined(at); err != nil {
				return 0, err
			}
			at = offset
		}
		t.joined, count = append(t.joined, data...), count+len(data)
	}
	if err := t.sendJoined(at); err != nil {
		return 0, err
	}
	header := now.Header()
	first, end := 0, len(header)
	if held != nil {
		was := held.Header()
		same := func(at int) bool { return slices.Equal(header[at:at+tracerTexelBytes], was[at:at+tracerTexelBytes]) }
		for first < end && same(first) {
			first += tracerTexelBytes
		}
		for first < end && same(end-tracerTexelBytes) {
			end -= tracerTexelBytes
		}
	}
	if first == end {
		return count, nil
	}
	return count + end - first, t.queue.TryWriteBuffer(t.header, uint64(first), header[first:end])
}

func (t *Tracer) sendJoined(offset int) error {
	data := t.joined
	if t.joined = data[:0]; len(data) == 0 {
		return nil
	}
	to := t.memory.Texture.AsImageCopy()
	to.Origin = wgpu.Origin3D{X: uint32(offset % tracerRowBytes / tracerTexelBytes), Y: uint32(offset / tracerRowBytes)}
	size := wgpu.Extent3D{Width: uint32(len(data) / tracerTexelBytes), Height: 1, DepthOrArrayLayers: 1}
	return t.queue.TryWriteTexture(to, data, &wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(len(data)), RowsPerImage: 1}, &size)
}

// Release frees the tracer's GPU objects.
func (t *Tracer) Release() {
	t.released = true
	t.poser.Release()
	t.hooked.Release()
	t.sized.Release()
	t.scope.Release()
}
