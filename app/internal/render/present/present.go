// Package present shows the renderer's screen texture in a window.
package present

import (
	_ "embed"
	"fmt"
	"image"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed present.wgsl
var source string

// Surface is a window's swap chain.
type Surface struct {
	scope    *gpu.Scope
	window   *wgpu.SurfaceDescriptor
	surface  *wgpu.Surface
	config   wgpu.SurfaceConfiguration
	size     image.Point      // as configured
	unsynced wgpu.PresentMode // the mode that waits least
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.RenderPipeline
	group    gpu.Group
	pacer    *pacer
}

// New returns the swap chain of the window that the context was opened for.
func New(context *gpu.Context, window *wgpu.SurfaceDescriptor) (*Surface, error) {
	s := &Surface{scope: gpu.NewScope(context.Device), window: window, surface: context.Surface, pacer: newPacer(window, context.Device)}
	s.scope.Adopt(s.pacer)
	s.scope.Adopt(&s.group)
	offered := capabilities(context)
	// The picture is encoded already, so the format must not be an sRGB one.
	at := slices.IndexFunc(offered.Formats, func(f wgpu.TextureFormat) bool {
		return f == wgpu.TextureFormatBGRA8Unorm || f == wgpu.TextureFormatRGBA8Unorm
	})
	if at < 0 {
		s.Release()
		return nil, fmt.Errorf("%s cannot show 8-bit colour in this window; it offers %v", context.Info.Device, offered.Formats)
	}
	s.config = wgpu.SurfaceConfiguration{
		Usage: wgpu.TextureUsageRenderAttachment, Format: offered.Formats[at], PresentMode: wgpu.PresentModeFifo, AlphaMode: offered.AlphaModes[0],
	}
	s.unsynced = leastWaiting(offered.PresentModes)
	s.layout = s.scope.Layout("present", gpu.LayoutEntries(0, wgpu.ShaderStageFragment,
		gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2D)))
	shader := s.scope.Shader("present", wgsl.File("present.wgsl", source))
	s.pipeline = s.scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
		Label:  "present",
		Vertex: wgpu.VertexState{Module: shader, EntryPoint: "cover"},
		Fragment: &wgpu.FragmentState{
			Module: shader, EntryPoint: "copy", Targets: []wgpu.ColorTargetState{{Format: s.config.Format, WriteMask: wgpu.ColorWriteMaskAll}},
		},
	}, s.layout)
	if err := s.scope.Err(); err != nil {
		s.Release()
		return nil, err
	}
	return s, nil
}

func leastWaiting(offered []wgpu.PresentMode) wgpu.PresentMode {
	for _, mode := range []wgpu.PresentMode{wgpu.PresentModeImmediate, wgpu.PresentModeMailbox} {
		if slices.Contains(offered, mode) {
			return mode
		}
	}
	return wgpu.PresentModeFifo
}

// Show waits for the display if vsync is set, and shows a picture of the window's size. If the window has just changed,
// the picture is dropped. If the window is hidden, it does nothing but say so.
func (s *Surface) Show(picture *wgpu.TextureView, size image.Point, vsync bool) (hidden bool, _ error) {
	device := s.scope.Device()
	mode := s.unsynced
	if vsync {
		mode = wgpu.PresentModeFifo
	}
	if size != s.size || mode != s.config.PresentMode {
		s.size, s.config.Width, s.config.Height, s.config.PresentMode = size, uint32(size.X), uint32(size.Y), mode
		s.configure()
	} else if mode == wgpu.PresentModeFifo && !s.pacer.wanted() {
		return true, nil
	}
	next, err := s.surface.TryGetCurrentTexture()
	if err != nil {
		return false, fmt.Errorf("the window: %w", err)
	}
	if next.Status == wgpu.SurfaceGetCurrentTextureStatusOccluded || next.Status == wgpu.SurfaceGetCurrentTextureStatusTimeout {
		return true, nil
	}
	texture, ok := next.Get()
	if !ok {
		s.size = image.Point{}
		gpu.Wait(device) // nothing else would keep frames from piling up
		return false, nil
	}
	defer texture.Release()
	return false, s.present(picture, texture)
}

func (s *Surface) present(picture *wgpu.TextureView, texture *wgpu.Texture) error {
	device := s.scope.Device()
	onto, err := texture.TryCreateView(nil)
	if err != nil {
		return err
	}
	defer onto.Release()
	err = gpu.Submit(device, "present", func(encoder *wgpu.CommandEncoder) error {
		group, err := s.group.Get(device, "present", s.layout, gpu.Entries(0, gpu.Bind(picture)))
		if err != nil {
			return err
		}
		pass := gpu.Outside(encoder).BeginRenderPass(&wgpu.RenderPassDescriptor{
			Label:            "present",
			ColorAttachments: []wgpu.RenderPassColorAttachment{{View: onto, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore}},
		})
		defer gpu.End(pass)
		pass.SetPipeline(s.pipeline)
		pass.SetBindGroup(0, group, nil)
		pass.Draw(3, 1, 0, 0)
		return nil
	})
	if err == nil {
		s.pacer.present(s.surface)
	}
	return err
}

// Release comes before that of the context, which comes before the window closes.
func (s *Surface) Release() {
	gpu.Wait(s.scope.Device())
	s.scope.Release()
}
