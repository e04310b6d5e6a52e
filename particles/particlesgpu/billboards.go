package particlesgpu

import (
	_ "embed"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/internal/radix"
)

const (
	corners       = 6 // of a billboard's two triangles
	listWorkgroup = 256
)

//go:embed billboard_list.wgsl
var listWGSL string

// Billboards lets a host draw a simulator's billboards, for cameras and for lights. Each frame:
//
//	simulator.Simulate(encoder, timer, nil)
//	billboards.Update(encoder)
//	billboards.DrawCasters(pass, frustum, pool.Live())     // in each shadow pass
//	view.Fill(encoder, timer, camera, height, pool.Live()) // for each camera
//	view.Draw(pass)
type Billboards struct {
	simulator *Simulator
	scope     *gpu.Scope
	pictures  pictures
	views     map[*View]struct{}

	sorter       *radix.Sorter
	layout       *wgpu.BindGroupLayout
	list, finish *wgpu.ComputePipeline
	binner       binner
}

// NewBillboards compiles the passes. What they upload counts in [Simulator.BytesUploaded].
func NewBillboards(simulator *Simulator) (*Billboards, error) {
	const label = "billboards"
	scope := gpu.NewScope(simulator.scope.Device())
	b := &Billboards{simulator: simulator, scope: scope, views: map[*View]struct{}{}, sorter: radix.NewSorter(scope)}
	b.pictures.create(scope)
	b.layout = scope.Layout(label, slices.Concat(LayoutEntries(0, wgpu.ShaderStageCompute),
		gpu.LayoutEntries(particles.BillboardBindings, wgpu.ShaderStageCompute,
			gpu.Uniform(), gpu.Storage(), gpu.WritableStorage(), gpu.WritableStorage(), gpu.WritableStorage())))
	shader := scope.Shader(label, listShader())
	b.list, b.finish = scope.ComputePipeline(shader, "list", b.layout), scope.ComputePipeline(shader, "finish", b.layout)
	if err := scope.Err(); err != nil {
		scope.Release()
		return nil, err
	}
	return b, nil
}

func listShader() wgsl.Source {
	return wgsl.Join(particles.BillboardShader(wgsl.Slot{}), radix.Consts(),
		wgsl.Const[uint32]("LIST_BINDING", particles.BillboardBindings), wgsl.Const[uint32]("LIST_WORKGROUP", listWorkgroup),
		wgsl.Const[uint32]("CORNERS", corners), wgsl.File("billboard_list.wgsl", listWGSL))
}

// CasterPart returns [particles.CasterShader] and its bindings. Bind it with [Billboards.CasterEntries].
func CasterPart() gpu.Part {
	return gpu.Part{Shader: particles.CasterShader, Layout: CasterLayoutEntries(0)}
}

// CasterLayoutEntries returns the layout of [particles.CasterShader]'s bindings.
func CasterLayoutEntries(firstBinding uint32) []wgpu.BindGroupLayoutEntry {
	return slices.Concat(
		LayoutEntries(firstBinding, wgpu.ShaderStageVertex),
		gpu.LayoutEntries(firstBinding+particles.Bindings, wgpu.ShaderStageVertex, gpu.Storage()),
		gpu.LayoutEntries(firstBinding+particles.Bindings+1, wgpu.ShaderStageFragment,
			gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2DArray), gpu.Sampler(wgpu.SamplerBindingTypeFiltering)))
}

// CasterEntries returns what to bind for [CasterLayoutEntries]. Pass them to a [gpu.Group] after
// [Billboards.Update], every frame.
func (b *Billboards) CasterEntries(firstBinding uint32) []wgpu.BindGroupEntry {
	p := &b.pictures
	return append(b.simulator.Entries(firstBinding),
		gpu.Entries(firstBinding+particles.Bindings, gpu.Bind(p.buffer.Buffer()), gpu.Bind(p.view), gpu.Bind(p.sampler))...)
}

// DrawCasters draws those of the emitters that are billboards, cast shadows and may touch a light's
// frustum. The host has set a pipeline made with [particles.CasterShader], and its bind groups.
// It returns the number of draw calls.
func (b *Billboards) DrawCasters(pass *wgpu.RenderPassEncoder, frustum *camera.Frustum, emitters []*particles.Live) (draws int) {
	for _, e := range emitters {
		if e.Emitter.Shadows && shows(e) {
			if centre, half := boundsOf(e); touches(frustum, centre, half, 0) {
				pass.Draw(corners*uint32(e.Count), 1, corners*uint32(e.First), 0)
				draws++
			}
		}
	}
	return draws
}

// Release frees the billboards' GPU objects, and their views.
func (b *Billboards) Release() {
	for view := range b.views {
		view.Release()
	}
	b.views = nil
	b.scope.Release()
}

func shows(e *particles.Live) bool { return e.Emitter.Mesh == "" && e.Active() }

func boundsOf(e *particles.Live) (centre, half mgl32.Vec3) {
	box := e.Bounds(0)
	return box.Centre(), box.Size().Mul(0.5)
}

// touches reports whether a box may come within slack of a frustum.
func touches(frustum *camera.Frustum, centre, half mgl32.Vec3, slack float32) bool {
	for i := range frustum {
		p := &frustum[i]
		reach := mgl32.Abs(p[0])*half[0] + mgl32.Abs(p[1])*half[1] + mgl32.Abs(p[2])*half[2]
		if p[0]*centre[0]+p[1]*centre[1]+p[2]*centre[2]+p[3] < -reach-slack {
			return false
		}
	}
	return true
}
