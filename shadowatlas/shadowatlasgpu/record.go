package shadowatlasgpu

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/shadowatlas"
)

// projection is struct ShadowatlasDraw in WGSL, padded to the alignment of a dynamic offset.
type projection struct {
	caster
	_ [256 - unsafe.Sizeof(caster{})]byte
}

type caster struct {
	Unused           [4]uint32
	ClipFromRelative mgl32.Mat4
	Origin           mgl32.Vec3
	_                float32
}

// Host draws casters.
type Host struct {
	// Group is the bind group that was given to shadowatlas.CasterShader. The atlas sets it.
	Group uint32
	// Begin, if not nil, is called before the first Draw of each pass. What it sets stays set.
	Begin func(pass *wgpu.RenderPassEncoder)
	// Draw draws the casters of the plan's draw at an index. The viewport and the scissor are set.
	// It is not called for a draw that has no casters.
	Draw func(pass *wgpu.RenderPassEncoder, index int) error
}

// Record carries out a plan, in at most one render pass for each half, both named "shadows",
// and with Sift a compute pass, "shadow sift". Call it at most once in each submit.
func (a *Atlas) Record(encoder *wgpu.CommandEncoder, timer *gpu.Timer, plan *shadowatlas.Plan, host Host) error {
	if a.released {
		return gpu.ErrReleased
	}
	draws := plan.Draws
	if len(draws) == 0 {
		return nil
	}
	if err := a.allocate(); err != nil {
		return err
	}
	if err := a.resetter.upload(a, draws); err != nil {
		return err
	}
	a.projections.items = a.projections.items[:0]
	for i := range draws {
		a.projections.items = append(a.projections.items, projection{caster: caster{ClipFromRelative: draws[i].ClipFromRelative, Origin: draws[i].Origin}})
	}
	if err := a.projections.upload(a); err != nil {
		return err
	}
	group, err := a.casterGroup.Get(a.scope.Device(), "shadow draw", a.casterLayout,
		[]wgpu.BindGroupEntry{{Buffer: a.projections.buffer, Size: uint64(unsafe.Sizeof(caster{}))}})
	for first := 0; first < len(draws) && err == nil; {
		first, err = a.recordHalf(encoder, timer, draws, first, group, host)
	}
	return err
}

// recordHalf returns the index of the first draw of the other half.
func (a *Atlas) recordHalf(encoder *wgpu.CommandEncoder, timer *gpu.Timer, draws []shadowatlas.Draw, at int, group *wgpu.BindGroup, host Host) (int, error) {
	half := draws[at].Half
	var blocks *wgpu.BindGroup
	if half == shadowatlas.Dynamic {
		var err error
		if blocks, err = a.sifter.record(a, encoder, timer, draws[at:]); err != nil {
			return at, err
		}
	}
	pass := timer.Render(encoder, wgpu.RenderPassDescriptor{
		Label:                  "shadows",
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: a.layers[half], DepthLoadOp: wgpu.LoadOpLoad, DepthStoreOp: wgpu.StoreOpStore},
	})
	defer gpu.End(pass)
	a.resetter.record(pass, half, &a.sifter, blocks)
	if host.Begin != nil {
		host.Begin(pass)
	}
	offset := []uint32{0}
	for ; at < len(draws) && draws[at].Half == half; at++ {
		d := &draws[at]
		if d.Casters == 0 {
			continue
		}
		offset[0] = uint32(at) * uint32(unsafe.Sizeof(projection{}))
		pass.SetBindGroup(host.Group, group, offset)
		gpu.SetViewport(pass, d.Viewport)
		pass.SetScissorRect(uint32(d.Scissor.Min.X), uint32(d.Scissor.Min.Y), uint32(d.Scissor.Dx()), uint32(d.Scissor.Dy()))
		if err := host.Draw(pass, at); err != nil {
			return at, err
		}
	}
	return at, nil
}
