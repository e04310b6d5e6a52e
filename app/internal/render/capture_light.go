package render

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/shgpu"
)

const capturedSurfaceFormat = wgpu.TextureFormatRGBA32Uint

// captureLighter shades captured faces in compute: once a pixel, and with one shader for all materials.
type captureLighter struct {
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline // made when first used
	// Light probes and reflections each have targets of their own size.
	bySize map[image.Point]*capturedSurfaces
}

type capturedSurfaces struct {
	gpu.Target
	group gpu.Group
}

// faceShader needs a Surface beside it.
func faceShader() wgsl.Source {
	return wgsl.Join(viewShader(), wgsl.Embedded(shaders, "gbuffer_layout.wgsl", "capture_face.wgsl"))
}

// surfacesFor returns the target that a capture's surfaces are drawn into.
func (p *capturePass) surfacesFor(c shgpu.Capture) (*capturedSurfaces, error) {
	l := &p.lighter
	if l.bySize == nil {
		const flat = wgpu.TextureViewDimension2D
		l.bySize = map[image.Point]*capturedSurfaces{}
		l.layout = p.scope.Layout("capture light", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage(),
			gpu.Texture(wgpu.TextureSampleTypeUint, flat), gpu.Texture(wgpu.TextureSampleTypeDepth, flat), gpu.WritableTexture(shgpu.CaptureColorFormat, flat)))
		source := wgsl.Join(wgsl.Const[uint32]("TILE", deferredTile), wgsl.Const[uint32]("FACE_STRIDE", faceStride),
			shading.CaptureShader(2), faceShader(), wgsl.Embedded(shaders, "capture_light.wgsl"))
		l.pipeline = p.scope.ComputePipeline(p.scope.Shader("capture light", source), "light", p.groups[viewGroup], l.layout, p.scene.shading.Layout)
	}
	size := image.Pt(int(c.Color.Texture.GetWidth()), int(c.Color.Texture.GetHeight()))
	if l.bySize[size] == nil {
		l.bySize[size] = &capturedSurfaces{Target: p.scope.Target("captured surfaces", size.X, size.Y, capturedSurfaceFormat, drawnUsage)}
		p.scope.Adopt(&l.bySize[size].group)
	}
	return l.bySize[size], p.scope.Err()
}

// light fills the faces' colour. Their records start at an offset in the table.
func (p *capturePass) light(rec *recording, c shgpu.Capture, surfaces *capturedSurfaces, first uint32) error {
	faces := wgpu.BindGroupEntry{Buffer: p.table.buffer, Offset: uint64(first), Size: uint64(len(c.Faces) * faceStride)}
	group, err := surfaces.group.Get(p.scope.Device(), "capture light", p.lighter.layout,
		gpu.Entries(0, faces, gpu.Bind(surfaces.View), gpu.Bind(c.Depth.View), gpu.Bind(c.Color.View)))
	if err != nil {
		return err
	}
	var largest image.Point
	for i := range c.Faces {
		largest = image.Pt(max(largest.X, c.Faces[i].Viewport.Dx()), max(largest.Y, c.Faces[i].Viewport.Dy()))
	}
	pass := rec.timer.Compute(rec.encoder, "capture light")
	defer gpu.End(pass)
	pass.SetPipeline(p.lighter.pipeline)
	pass.SetBindGroup(0, p.world.group, nil)
	pass.SetBindGroup(1, group, nil)
	pass.SetBindGroup(2, p.world.shadingGroup, nil)
	pass.DispatchWorkgroups(gpu.Workgroups(largest.X, deferredTile), gpu.Workgroups(largest.Y, deferredTile), uint32(len(c.Faces)))
	return nil
}
