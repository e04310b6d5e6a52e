package shgpu

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// The formats of a [Capture]'s targets. Full floats need no exposure.
const (
	CaptureColorFormat = wgpu.TextureFormatRGBA32Float
	CaptureDepthFormat = wgpu.TextureFormatDepth32Float
)

// Capture asks the host to render some cube faces.
//
// Clear depth to 0, and draw each face with reversed depth and no back-face culling, lit by all lights with their
// shadows, and by the probes. Write radiance as the colour, with an alpha of 0 on the back of a one-sided surface and 1
// elsewhere. Colour is not read where nothing is drawn. A compute pass may write it.
type Capture struct {
	Color, Depth gpu.Target
	Faces        []Face
}

// Face is one side of a cube. Its projection has no far plane, and does not mirror.
type Face struct {
	// Viewport is where it goes in the capture's targets.
	Viewport image.Rectangle
	// Origin is subtracted from a world position, and ClipFromRelative transforms the result to clip space.
	Origin           mgl32.Vec3
	ClipFromRelative mgl32.Mat4
}

const (
	capturedFace   = 16 // texels a side
	capturedAcross = 8  // probes in a row of the targets
	capturedBatch  = 128
	capturedNear   = 1e-3
)

// Captured is a [Source] for which the host renders a cubemap at each probe, again for each bounce.
// It works with any material, but it is slow, and probes inside geometry are ignored and not moved out.
type Captured struct {
	scope   *gpu.Scope
	draw    func(*wgpu.CommandEncoder, *gpu.Timer, Capture) error
	capture Capture
	layout  *wgpu.BindGroupLayout
	group   *wgpu.BindGroup
	news    sourceNews

	released bool
}

// NewCaptured returns a source that calls draw at most once in each [Probes.Update].
func NewCaptured(device *wgpu.Device, draw func(*wgpu.CommandEncoder, *gpu.Timer, Capture) error) (*Captured, error) {
	c := &Captured{scope: gpu.NewScope(device), draw: draw}
	const width, height = 6 * capturedFace * capturedAcross, capturedFace * capturedBatch / capturedAcross
	const usage, flat = wgpu.TextureUsageRenderAttachment | wgpu.TextureUsageTextureBinding, wgpu.TextureViewDimension2D
	c.capture.Color = c.scope.Target("captured colour", width, height, CaptureColorFormat, usage|wgpu.TextureUsageStorageBinding)
	c.capture.Depth = c.scope.Target("captured depth", width, height, CaptureDepthFormat, usage)
	c.layout = c.scope.Layout("captured", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
		gpu.Texture(wgpu.TextureSampleTypeUnfilterableFloat, flat), gpu.Texture(wgpu.TextureSampleTypeDepth, flat)))
	c.group = c.scope.BindGroup("captured", c.layout, gpu.Entries(0, gpu.Bind(c.capture.Color.View), gpu.Bind(c.capture.Depth.View)))
	if err := c.scope.Err(); err != nil {
		c.Release()
		return nil, err
	}
	return c, nil
}

// Relit tells the source that a light or a material has changed.
func (c *Captured) Relit() { c.news.changed = true }

// Reshaped tells the source that geometry was added or removed within a box.
func (c *Captured) Reshaped(box aabb.Box) {
	c.news.changed, c.news.reshaped = true, append(c.news.reshaped, box)
}

// Release frees the targets.
func (c *Captured) Release() {
	c.released = true
	c.scope.Release()
}

func (c *Captured) describe() sourceKind {
	return sourceKind{
		shader: wgsl.Join(wgsl.Const("FACE", uint32(capturedFace)), wgsl.Const("ACROSS", uint32(capturedAcross)), wgsl.Const("NEAR", float32(capturedNear)),
			wgsl.Embedded(probeShaders, "captured.wgsl")),
		layout: c.layout, rays: 2048, subsets: 1, rounds: 1, batch: capturedBatch,
	}
}

func (c *Captured) follow() (sourceNews, error) {
	if c.released {
		return sourceNews{}, gpu.ErrReleased
	}
	news := c.news
	c.news = sourceNews{reshaped: news.reshaped[:0]}
	return news, nil
}

func (c *Captured) prepare(encoder *wgpu.CommandEncoder, timer *gpu.Timer, count int, position func(int) mgl32.Vec3) (*wgpu.BindGroup, error) {
	c.capture.Faces = c.capture.Faces[:0]
	for slot := range count {
		for face := range 6 {
			right, up, forward := camera.CubeFace(face)
			corner := image.Pt(slot%capturedAcross*6+face, slot/capturedAcross).Mul(capturedFace)
			c.capture.Faces = append(c.capture.Faces, Face{
				Viewport: image.Rect(0, 0, capturedFace, capturedFace).Add(corner), Origin: position(slot),
				ClipFromRelative: mgl32.Mat4FromRows(right.Vec4(0), up.Vec4(0), mgl32.Vec4{3: capturedNear}, forward.Vec4(0)),
			})
		}
	}
	return c.group, c.draw(encoder, timer, c.capture)
}
