package present

import (
	"syscall/js"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// capabilities offers only the format that saves the browser a copy, and the one way in which it presents.
func capabilities(*gpu.Context) wgpu.SurfaceCapabilities {
	format := wgpu.TextureFormatBGRA8Unorm
	if js.Global().Get("navigator").Get("gpu").Call("getPreferredCanvasFormat").String() != format.String() {
		format = wgpu.TextureFormatRGBA8Unorm
	}
	return wgpu.SurfaceCapabilities{
		Formats: []wgpu.TextureFormat{format}, PresentModes: []wgpu.PresentMode{wgpu.PresentModeFifo},
		AlphaModes: []wgpu.CompositeAlphaMode{wgpu.CompositeAlphaModeOpaque},
	}
}

// configure also sets the canvas's pixels, which the binding does not.
func (s *Surface) configure() {
	s.window.Canvas.Set("width", s.size.X)
	s.window.Canvas.Set("height", s.size.Y)
	s.surface.Configure(s.scope.Device(), &s.config)
}
