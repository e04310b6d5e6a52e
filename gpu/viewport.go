package gpu

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// SetViewport has a pass draw in a rectangle of pixels, with the whole range of depth.
func SetViewport(pass *wgpu.RenderPassEncoder, r image.Rectangle) {
	setViewport(pass, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()))
}
