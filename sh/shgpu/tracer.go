package shgpu

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/trace"
)

const (
	tracerTexelBytes = 16
	tracerRowBytes   = trace.RowTexels * tracerTexelBytes
)

// tracer keeps a scene's newest snapshot on the GPU, for [trace.Shader]. The host commits the scene.
type tracer struct {
	layout *wgpu.BindGroupLayout

	scene  *trace.Scene
	scope  *gpu.Scope
	queue  *wgpu.Queue
	header *wgpu.Buffer

	// These are replaced when the scene outgrows them.
	sized    *gpu.Scope
	memory   *wgpu.Texture
	group    *wgpu.BindGroup
	rows     int
	mostRows int

	uploaded *trace.Snapshot
}

// tracerNews is what an upload found.
type tracerNews struct {
	// changed says that geometry or light differs from the last upload's, or that this is the first.
	changed bool
	// boxes hold, in the world, all geometry that appeared or vanished. There are none if only lights changed.
	boxes []aabb.Box
	bytes int
	// origin is the point from which the shader measures positions. It changes only along with geometry.
	origin mgl32.Vec3
	// snapshot is what the shader now sees.
	snapshot *trace.Snapshot
}

func newTracer(device *wgpu.Device, scene *trace.Scene) (*tracer, error) {
	scope := gpu.NewScope(device)
	t := &tracer{
		layout: scope.Layout("tracer", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
			gpu.Uniform(), gpu.Texture(wgpu.TextureSampleTypeUint, wgpu.TextureViewDimension2D))),
		header: scope.Buffer("traced scene's header", len(scene.Snapshot().Header()), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst),
		scene:  scene, scope: scope, queue: device.GetQueue(), sized: gpu.NewScope(device),
		mostRows: int(device.GetLimits().MaxTextureDimension2D),
	}
	scope.Adopt(t.queue)
	if err := scope.Err(); err != nil {
		scope.Release()
		return nil, err
	}
	return t, nil
}

// shader returns the WGSL, for a bind group that has nothing else.
func (t *tracer) shader(group uint32) wgsl.Source { return trace.Shader(wgsl.Slot{Group: group}) }

// upload sends what has changed, which lands before the next submit. The bind group is valid until the next upload.
func (t *tracer) upload() (*wgpu.BindGroup, tracerNews, error) {
	now := t.scene.Snapshot()
	news := tracerNews{origin: now.Origin(), snapshot: now}
	if now == t.uploaded {
		return t.group, news, nil
	}
	held := t.uploaded
	if rows := (now.Size() + tracerRowBytes - 1) / tracerRowBytes; rows > t.rows {
		if err := t.grow(rows); err != nil {
			return nil, tracerNews{}, err
		}
		held = nil
	}
	news.boxes = now.Changes(t.uploaded)
	t.uploaded = nil // a failure leaves the memory between two snapshots
	var err error
	if news.bytes, err = t.write(now, held); err != nil {
		return nil, tracerNews{}, fmt.Errorf("sh: uploading the traced scene: %w", err)
	}
	news.changed, t.uploaded = news.bytes > 0 || len(news.boxes) > 0, now
	return t.group, news, nil
}

// grow makes room for some rows and a quarter more. After an error the old memory is still there.
func (t *tracer) grow(rows int) error {
	const rowsPerMiB = 1 << 20 / tracerRowBytes
	if rows > t.mostRows {
		return fmt.Errorf("sh: the scene takes %d MiB to trace, and this GPU holds %d MiB: share meshes between instances, or use fewer triangles",
			(rows+rowsPerMiB-1)/rowsPerMiB, t.mostRows/rowsPerMiB)
	}
	rows = min(rows+rows/4+1, t.mostRows)
	scope := gpu.NewScope(t.scope.Device())
	memory := scope.Target("traced scene", trace.RowTexels, rows, wgpu.TextureFormatRGBA32Uint, wgpu.TextureUsageTextureBinding|wgpu.TextureUsageCopyDst)
	group := scope.BindGroup("tracer", t.layout, gpu.Entries(0, gpu.Bind(t.header), gpu.Bind(memory.View)))
	if err := scope.Err(); err != nil {
		scope.Release()
		return err
	}
	t.sized.Release()
	t.sized, t.memory, t.group, t.rows = scope, memory.Texture, group, rows
	return nil
}

func (t *tracer) write(now, held *trace.Snapshot) (count int, err error) {
	for offset, data := range now.Writes(held) {
		to := t.memory.AsImageCopy()
		to.Origin = wgpu.Origin3D{X: uint32(offset % tracerRowBytes / tracerTexelBytes), Y: uint32(offset / tracerRowBytes)}
		size := wgpu.Extent3D{Width: uint32(len(data) / tracerTexelBytes), Height: 1, DepthOrArrayLayers: 1}
		if err := t.queue.TryWriteTexture(to, data, &wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(len(data)), RowsPerImage: 1}, &size); err != nil {
			return 0, err
		}
		count += len(data)
	}
	header := now.Header()
	if held != nil && slices.Equal(header, held.Header()) {
		return count, nil
	}
	return count + len(header), t.queue.TryWriteBuffer(t.header, 0, header)
}

// Release frees the tracer's GPU objects.
func (t *tracer) Release() {
	t.sized.Release()
	t.scope.Release()
}
