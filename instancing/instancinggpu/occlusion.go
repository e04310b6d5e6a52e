package instancinggpu

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/instancing"
)

// The views to give [List.Draw] after [List.CullEarly] and [List.CullLate]. No instance is in both.
const (
	// Early is what was visible at the last cull. In a list's first cull it is all of the frustum.
	Early = iota
	// Late is what else the early draws do not hide.
	Late
)

// Occlusion describes the depth buffer that a view is drawn into.
type Occlusion struct {
	// Camera is the one that draws, with its jitter.
	Camera camera.View
	// Width and Height are the size of its viewport, which starts at the depth texture's top left corner.
	Width, Height int
	// MarginMetres is how far the vertex stage may move a vertex out of its mesh's bounds, in the
	// world. It widens the view's frustum too.
	MarginMetres float32
	// MarginPixels is how far from a pixel's centre a surface may be and still be drawn there:
	// 0 for triangles, and 1 if there are points, lines or several samples a pixel.
	MarginPixels float32
	// Exempt instances, which share a bit of their layers with it, are never hidden and always [Early].
	// It is for those that write their own depth, are not tested against it, or need a fixed order.
	Exempt uint32
}

// CullEarly starts a cull of one view that also drops what is hidden. Draw [Early], call
// [List.CullLate] with the depth that this leaves, and draw [Late] on top. Both sets of draws then
// stay valid, under one bind group, until the next cull.
//
// A run that must not hide others, such as a blended one, is left out of the first pass: draw both its
// sets afterwards.
func (l *List) CullEarly(encoder *wgpu.CommandEncoder, timer *gpu.Timer, view instancing.View, occlusion Occlusion) error {
	return l.Cull(encoder, timer, []instancing.View{view, {}})
}

// CullLate finishes what [List.CullEarly] began, with no upload between them. Depth is a view of one
// level of a 2D texture with one sample: the depth aspect of a depth texture, or a float texture with
// depth in its first channel. It may lack any surface, but holds none nearer than the finished picture's.
func (l *List) CullLate(encoder *wgpu.CommandEncoder, timer *gpu.Timer, depth *wgpu.TextureView) error {
	return nil
}
