package shadowatlasgpu

import (
	"cmp"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/shadowatlas"
)

const blankFormat = wgpu.TextureFormatR8Unorm

// CanvasTargets returns the colour targets of a pipeline made with shadowatlas.CanvasShader. It has no depth state.
func CanvasTargets() []wgpu.ColorTargetState { return []wgpu.ColorTargetState{{Format: blankFormat}} }

// CanvasLayout returns the layout of the bind group of shadowatlas.CanvasShader. The atlas owns it.
func (a *Atlas) CanvasLayout() *wgpu.BindGroupLayout { return a.canvas.hardware.layout }

// canvasHardware lets a fragment stage draw on the canvas.
type canvasHardware struct {
	layout *wgpu.BindGroupLayout
	cache  gpu.Group
	group  *wgpu.BindGroup

	// A render pass must have a target, though nothing is written to it.
	scope *gpu.Scope
	blank gpu.Target
	size  image.Point
}

func (h *canvasHardware) init(scope *gpu.Scope) {
	h.scope = gpu.NewScope(scope.Device())
	h.layout = scope.Layout("shadow canvas", append(projectionLayout(), gpu.LayoutEntries(1, wgpu.ShaderStageFragment, gpu.WritableStorage())...))
}

func (h *canvasHardware) release() {
	h.cache.Release()
	h.scope.Release()
	h.size = image.Point{}
}

func (h *canvasHardware) prepare(a *Atlas, draws []shadowatlas.Draw, patches []Patch) (err error) {
	size := h.size
	for _, p := range patches {
		d := &draws[p.Draw]
		a.project(d, p.First-p.Scissor.Min.Y*p.Pitch-p.Scissor.Min.X, p.Pitch)
		size = image.Pt(max(size.X, d.Viewport.Dx()), max(size.Y, d.Viewport.Dy()))
	}
	if size != h.size {
		h.scope.Release()
		h.size, h.blank = size, h.scope.Target("shadow canvas", size.X, size.Y, blankFormat, wgpu.TextureUsageRenderAttachment)
	}
	if err := a.projections.upload(a); err != nil || h.scope.Err() != nil {
		return cmp.Or(err, h.scope.Err())
	}
	h.group, err = h.cache.Get(a.scope.Device(), "shadow canvas", h.layout, a.projectionEntry(), gpu.Entries(1, gpu.Bind(a.canvas.texels.Buffer())))
	return err
}

// record draws the patches from one on.
func (h *canvasHardware) record(encoder *wgpu.CommandEncoder, timer *gpu.Timer, draws []shadowatlas.Draw, patches []Patch, at int, host Host) error {
	pass := timer.Render(encoder, wgpu.RenderPassDescriptor{
		Label: "shadows", ColorAttachments: []wgpu.RenderPassColorAttachment{{View: h.blank.View, LoadOp: wgpu.LoadOpLoad, StoreOp: wgpu.StoreOpStore}},
	})
	defer gpu.End(pass)
	if host.Begin != nil {
		host.Begin(pass)
	}
	for ; at < len(patches); at++ {
		if p := &patches[at]; draws[p.Draw].Casters != 0 {
			aim(pass, host.Group, h.group, at, image.Rectangle{Max: draws[p.Draw].Viewport.Size()}, p.Scissor)
			if err := host.Draw(pass, p.Draw); err != nil {
				return err
			}
		}
	}
	return nil
}
