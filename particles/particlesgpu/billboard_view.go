package particlesgpu

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/internal/radix"
)

// A View holds the billboards that one camera sees, from far to near. It takes 16 bytes for each slot
// of the emitters in view.
type View struct {
	billboards    *Billboards
	scope         *gpu.Scope
	uniform, draw *wgpu.Buffer
	sight         sight // as the uniform holds it
	group         gpu.Group

	spans, sent []span
	spanBuffer  *gpu.GrowingBuffer

	list     *radix.List
	capacity int
	storage  *gpu.Scope // of list alone
	empty    bool

	bins bins
}

// eye mirrors ParticlesEye, and sight and span their namesakes in billboard_list.wgsl.
type (
	eye struct {
		Unused           [4]uint32
		clipFromRelative mgl32.Mat4
		origin           mgl32.Vec3
		parallel         float32
		right            mgl32.Vec3
		pixel            float32
		back             mgl32.Vec3
		_                float32
	}
	sight struct {
		eye               eye
		planes            [6]mgl32.Vec4
		candidates, spans uint32
		_                 [2]uint32
	}
	span struct{ slot, before uint32 }
)

// NewView returns a view that is empty until it is filled.
func (b *Billboards) NewView() (*View, error) {
	if b.views == nil {
		return nil, gpu.ErrReleased
	}
	scope := gpu.NewScope(b.scope.Device())
	v := &View{billboards: b, scope: scope, storage: gpu.NewScope(scope.Device()), empty: true}
	v.uniform = scope.Buffer("billboards eye", len(gpu.Bytes(&v.sight)), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
	v.draw = scope.Buffer("billboards draw", 16, wgpu.BufferUsageStorage|wgpu.BufferUsageIndirect)
	v.spanBuffer, v.bins.buffer = newArray(scope, "billboards spans"), newArray(scope, "billboard bins")
	scope.Adopt(&v.bins.group)
	if err := errors.Join(scope.Err(), v.reserve(1)); err != nil {
		v.Release()
		return nil, err
	}
	b.views[v] = struct{}{}
	return v, nil
}

// Fill records the pass, named "billboard sort", that culls and sorts the billboards of some emitters,
// usually all of [particles.Pool.Live], for a camera whose picture is height pixels high. Those at one
// distance keep the order of the emitters. A view is filled at most once in each submit; a second
// camera needs a second view.
func (v *View) Fill(encoder *wgpu.CommandEncoder, timer *gpu.Timer, view camera.View, height int, emitters []*particles.Live) error {
	b := v.billboards
	v.empty = true
	if _, live := b.views[v]; !live {
		return gpu.ErrReleased
	}
	if height < 1 {
		return fmt.Errorf("particles: a view is %d pixels high", height)
	}
	now := sightOf(view, height)
	count := v.choose(&now, emitters)
	if count == 0 {
		return nil
	}
	now.candidates, now.spans = uint32(count), uint32(len(v.spans))
	if err := v.upload(now); err != nil {
		return err
	}
	group, err := v.group.Get(v.scope.Device(), "billboards", b.layout, b.simulator.Entries(0), gpu.Entries(particles.BillboardBindings,
		gpu.Bind(v.uniform), gpu.Bind(v.spanBuffer.Buffer()), gpu.Bind(v.list.Pairs), gpu.Bind(v.list.Count), gpu.Bind(v.draw)))
	if err != nil {
		return err
	}
	pass := timer.Compute(encoder, "billboard sort")
	defer gpu.End(pass)
	pass.SetPipeline(b.list)
	pass.SetBindGroup(0, group, nil)
	pass.DispatchWorkgroups(gpu.Workgroups(count, listWorkgroup), 1, 1)
	v.list.Sort(pass, count)
	pass.SetPipeline(b.finish)
	pass.SetBindGroup(0, group, nil)
	pass.DispatchWorkgroups(1, 1, 1)
	v.empty = false
	return nil
}

func sightOf(view camera.View, height int) sight {
	turned := camera.View{ViewFromWorld: view.ViewFromWorld.Mat3().Mat4(), ClipFromView: view.ClipFromView}
	s := sight{planes: turned.Frustum(), eye: eye{
		clipFromRelative: turned.ClipFromWorld(),
		origin:           view.Position(),
		right:            view.ViewFromWorld.Row(0).Vec3(),
		back:             view.ViewFromWorld.Row(2).Vec3(),
		pixel:            2 / (mgl32.Abs(view.ClipFromView[5]) * float32(height)),
	}}
	if view.Orthographic() {
		s.eye.parallel = 1
	}
	return s
}

// choose lists the emitters whose bounds are in sight, and returns the number of their slots.
func (v *View) choose(s *sight, emitters []*particles.Live) (count int) {
	v.spans = v.spans[:0]
	for _, e := range emitters {
		if !shows(e) {
			continue
		}
		centre, half := boundsOf(e)
		centre = centre.Sub(s.eye.origin)
		// The smallest billboards are drawn two pixels wide.
		slack := math.Sqrt2 * s.eye.pixel
		if s.eye.parallel == 0 {
			slack *= centre.Len() + half.Len()
		}
		if touches((*camera.Frustum)(&s.planes), centre, half, slack) {
			v.spans = append(v.spans, span{uint32(e.First), uint32(count)})
			count += e.Count
		}
	}
	return count
}

func (v *View) upload(now sight) error {
	s := v.billboards.simulator
	if count := int(now.candidates); count > v.capacity {
		if err := v.reserve(1 << bits.Len(uint(count-1))); err != nil {
			return err
		}
	}
	if !slices.Equal(v.spans, v.sent) {
		if err := s.fill(v.spanBuffer, wgpu.ToBytes(v.spans)); err != nil {
			return err
		}
		v.spans, v.sent = v.sent, v.spans
	}
	if now != v.sight {
		v.sight = now
		s.write(v.uniform, 0, gpu.Bytes(&v.sight))
	}
	return nil
}

// reserve replaces the list with an empty one, or keeps it if that fails.
func (v *View) reserve(capacity int) error {
	storage := gpu.NewScope(v.scope.Device())
	list := v.billboards.sorter.NewList(storage, capacity)
	if err := storage.Err(); err != nil {
		storage.Release()
		return err
	}
	v.storage.Release()
	v.storage, v.list, v.capacity = storage, list, capacity
	return nil
}

// BillboardPart returns [particles.BillboardShader] and its bindings. Bind it with [View.Entries].
func BillboardPart() gpu.Part {
	return gpu.Part{Shader: particles.BillboardShader, Layout: BillboardLayoutEntries(0)}
}

// BillboardLayoutEntries returns the layout of [particles.BillboardShader]'s bindings.
func BillboardLayoutEntries(firstBinding uint32) []wgpu.BindGroupLayoutEntry {
	return append(CasterLayoutEntries(firstBinding),
		gpu.LayoutEntries(firstBinding+particles.CasterBindings, wgpu.ShaderStageVertex, gpu.Uniform(), gpu.Storage())...)
}

// Entries returns what to bind for [BillboardLayoutEntries]. Pass them to a [gpu.Group] after
// [View.Fill], every frame.
func (v *View) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return append(v.billboards.CasterEntries(firstBinding),
		gpu.Entries(firstBinding+particles.CasterBindings, gpu.Bind(v.uniform), gpu.Bind(v.list.Pairs))...)
}

// Empty reports that the last Fill found no emitter in view, so the host may skip its render pass.
func (v *View) Empty() bool { return v.empty }

// Draw draws the billboards in one call. The host has set a pipeline made with
// [particles.BillboardShader], and its bind groups.
func (v *View) Draw(pass *wgpu.RenderPassEncoder) {
	if !v.empty {
		gpu.DrawIndirect(pass, v.draw, 0)
	}
}

// Release frees the view.
func (v *View) Release() {
	delete(v.billboards.views, v)
	v.empty = true
	v.group.Release()
	v.storage.Release()
	v.scope.Release()
}
