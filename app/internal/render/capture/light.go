package capture

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/shgpu"
)

const surfaceFormat = wgpu.TextureFormatRGBA32Uint

// lighter shades captured faces in compute: once a pixel, and with one shader for all materials.
type lighter struct {
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline // made when first used
	// Light probes and reflections each have surfaces of their own size.
	bySize map[image.Point]gpu.Target
}

// faceShader needs a Surface beside it.
func faceShader() wgsl.Source {
	return wgsl.Join(gbuffer.LayoutShader(), wgsl.Embedded(shaders, "face.wgsl"))
}

// surfacesFor returns the target that a capture's surfaces are drawn into.
func (p *Pass) surfacesFor(capture shgpu.Capture) gpu.Target {
	l := &p.lighter
	if l.bySize == nil {
		l.bySize = map[image.Point]gpu.Target{}
		l.layout = frame.ComputeLayout(p.scope, "capture light",
			gpu.Storage(), frame.Sampled(wgpu.TextureSampleTypeUint), frame.Sampled(wgpu.TextureSampleTypeDepth), frame.Written(shgpu.CaptureColorFormat))
		source := wgsl.Join(wgsl.Const[uint32]("FACE_STRIDE", faceStride), shading.CaptureShader(2), faceShader(), wgsl.Embedded(shaders, "light.wgsl"))
		l.pipeline = p.scope.ComputePipeline(p.scope.Shader("capture light", source), "light", p.scene.Layouts.View, l.layout, p.scene.Layouts.Shading)
	}
	size := image.Pt(int(capture.Color.Texture.GetWidth()), int(capture.Color.Texture.GetHeight()))
	if _, made := l.bySize[size]; !made {
		l.bySize[size] = p.scope.Target("captured surfaces", size.X, size.Y, surfaceFormat, frame.Drawn)
	}
	return frame.Must(l.bySize[size], p.scope.Err())
}

// light fills the faces' colour. Their records start at an offset in the table.
func (p *Pass) light(c *frame.Context, capture shgpu.Capture, surfaces gpu.Target, first uint32) {
	faces := wgpu.BindGroupEntry{Buffer: p.table.storage.Buffer(), Offset: uint64(first), Size: uint64(len(capture.Faces) * faceStride)}
	group := c.Bind("capture light", p.lighter.layout, gpu.Entries(0, faces, gpu.Bind(surfaces.View), gpu.Bind(capture.Depth.View), gpu.Bind(capture.Color.View)))
	var largest image.Point
	for _, face := range capture.Faces {
		largest = image.Pt(max(largest.X, face.Viewport.Dx()), max(largest.Y, face.Viewport.Dy()))
	}
	pass := c.Compute("capture light", p.view.Group, group, p.lights.Group)
	pass.SetPipeline(p.lighter.pipeline)
	pass.DispatchWorkgroups(gpu.Workgroups(largest.X, frame.TileWidth), gpu.Workgroups(largest.Y, frame.TileHeight), uint32(len(capture.Faces)))
}
