package shadowatlasgpu

import (
	"errors"
	"image"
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
	First, Pitch     uint32
	_                [3]uint32
}

// Host is the callbacks with which your renderer draws shadow casters.
type Host struct {
	// Group is the bind group that was given to shadowatlas.CasterShader. The atlas sets it.
	Group uint32
	// Begin, if not nil, is called before the first Draw of each pass. What it sets stays set.
	Begin func(pass *wgpu.RenderPassEncoder)
	// Draw draws the casters of the plan's draw at an index. The viewport and the scissor are set.
	// It is not called for a draw that has no casters.
	// With [Atlas.Computed] it draws only what Compute cannot, with shadowatlas.CanvasShader, and may be nil.
	Draw func(pass *wgpu.RenderPassEncoder, index int) error
	// Compute is used with [Atlas.Computed]. It records passes that draw the patches' casters into canvas, a storage
	// buffer with one float per texel, keeping the greatest depth. It may be called several times per plan.
	Compute func(canvas *wgpu.Buffer, patches []Patch) error
}

// Record carries out a plan, in at most one render pass for each half, both named "shadows",
// and with Sift a compute pass, "shadow sift". With Computed its passes are named "shadow copy". Call it at most once in each submit.
func (a *Atlas) Record(encoder *wgpu.CommandEncoder, timer *gpu.Timer, plan *shadowatlas.Plan, host Host) error {
	if a.released {
		return gpu.ErrReleased
	}
	draws := plan.Draws
	if len(draws) == 0 {
		return nil
	}
	if err := errors.Join(a.followPlanner(), a.Reserve()); err != nil {
		return err
	}
	if err := a.fit(encoder, draws); err != nil {
		return err
	}
	a.projections.items = a.projections.items[:0]
	if a.Computed {
		return a.canvas.record(a, encoder, timer, draws, host)
	}
	a.canvas.Release()
	for i := range draws {
		a.project(&draws[i], 0, 0)
	}
	if err := errors.Join(a.resetter.upload(a, draws), a.projections.upload(a)); err != nil {
		return err
	}
	group, err := a.casterGroup.Get(a.scope.Device(), "shadow draw", a.casterLayout, a.projectionEntry())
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
	pass := a.beginHalf(encoder, timer, half)
	defer gpu.End(pass)
	a.resetter.record(pass, half, &a.sifter, blocks)
	if host.Begin != nil {
		host.Begin(pass)
	}
	for ; at < len(draws) && draws[at].Half == half; at++ {
		if d := &draws[at]; d.Casters != 0 {
			aim(pass, host.Group, group, at, d.Viewport, d.Scissor)
			if err := host.Draw(pass, at); err != nil {
				return at, err
			}
		}
	}
	return at, nil
}

func (a *Atlas) beginHalf(encoder *wgpu.CommandEncoder, timer *gpu.Timer, half shadowatlas.Half) *wgpu.RenderPassEncoder {
	return timer.Render(encoder, wgpu.RenderPassDescriptor{
		Label:                  "shadows",
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: a.texture.halves[half], DepthLoadOp: wgpu.LoadOpLoad, DepthStoreOp: wgpu.StoreOpStore},
	})
}

func (a *Atlas) project(d *shadowatlas.Draw, first, pitch int) {
	a.projections.items = append(a.projections.items, projection{caster: caster{ClipFromRelative: d.ClipFromRelative, Origin: d.Origin, First: uint32(first), Pitch: uint32(pitch)}})
}

func (a *Atlas) projectionEntry() []wgpu.BindGroupEntry {
	return []wgpu.BindGroupEntry{{Buffer: a.projections.Buffer(), Size: uint64(unsafe.Sizeof(caster{}))}}
}

// aim readies a pass for the draw that has one of the projections.
func aim(pass *wgpu.RenderPassEncoder, at uint32, group *wgpu.BindGroup, index int, viewport, scissor image.Rectangle) {
	pass.SetBindGroup(at, group, []uint32{uint32(index) * uint32(unsafe.Sizeof(projection{}))})
	gpu.SetViewport(pass, viewport)
	pass.SetScissorRect(uint32(scissor.Min.X), uint32(scissor.Min.Y), uint32(scissor.Dx()), uint32(scissor.Dy()))
}
