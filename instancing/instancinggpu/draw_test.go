package instancinggpu

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

const pictureSize = 48

// picture has the slot and the first word of data of the last instance drawn at each pixel.
// With no depth test, it shows any change of order.
type picture [][2]uint32

// painter is a host renderer.
type painter struct {
	*world
	scope     *gpu.Scope
	layout    *wgpu.BindGroupLayout
	pipelines map[bool]*wgpu.RenderPipeline // by Mirrored
	targets   []gpu.Target
}

func newPainter(w *world) *painter {
	p := &painter{world: w, scope: gputest.Scope(w.t), pipelines: map[bool]*wgpu.RenderPipeline{}}
	p.layout = p.scope.Layout("paint", append(gpu.LayoutEntries(0, wgpu.ShaderStageVertex, gpu.Uniform()), LayoutEntries(2, wgpu.ShaderStageVertex)...))
	shader := p.scope.Shader("paint", wgsl.Join(instancing.Shader(wgsl.Slot{Binding: 2}), wgsl.Embedded(testShaders, "testdata/paint.wgsl")))
	for mirrored, front := range map[bool]wgpu.FrontFace{false: wgpu.FrontFaceCCW, true: wgpu.FrontFaceCW} {
		p.pipelines[mirrored] = p.scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
			Label: "paint",
			Vertex: wgpu.VertexState{Module: shader, EntryPoint: "vertex", Buffers: []wgpu.VertexBufferLayout{{
				ArrayStride: 12, StepMode: wgpu.VertexStepModeVertex, Attributes: []wgpu.VertexAttribute{{Format: wgpu.VertexFormatFloat32x3}},
			}}},
			Primitive: wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList, FrontFace: front, CullMode: wgpu.CullModeBack},
			Fragment: &wgpu.FragmentState{Module: shader, EntryPoint: "fragment", Targets: []wgpu.ColorTargetState{
				{Format: wgpu.TextureFormatRG32Uint, WriteMask: wgpu.ColorWriteMaskAll},
			}},
		}, p.layout)
	}
	require.NoError(w.t, p.scope.Err())
	return p
}

type canvas struct {
	target gpu.Target
	group  *wgpu.BindGroup
}

func (p *painter) newCanvas(list *List, eye camera.View) canvas {
	uniform := struct {
		clipFromOffset mgl32.Mat4
		position       mgl32.Vec4
	}{eye.ClipFromView.Mul4(eye.ViewFromWorld.Mat3().Mat4()), eye.Position().Vec4(0)}
	buffer := p.scope.BufferWith("eye", gpu.Bytes(&uniform), wgpu.BufferUsageUniform)
	group := p.scope.BindGroup("paint", p.layout, append(gpu.Entries(0, gpu.Bind(buffer)), list.Entries(2)...))
	target := p.scope.Target("paint", pictureSize, pictureSize, wgpu.TextureFormatRG32Uint, wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageCopySrc)
	require.NoError(p.t, p.scope.Err())
	return canvas{target, group}
}

// paint records a pass on a new canvas, which pictures returns.
func (p *painter) paint(encoder *wgpu.CommandEncoder, list *List, eye camera.View, draw func(*wgpu.RenderPassEncoder)) {
	c := p.newCanvas(list, eye)
	p.targets = append(p.targets, c.target)
	p.paintOn(encoder, c, draw)
}

func (p *painter) paintOn(encoder *wgpu.CommandEncoder, c canvas, draw func(*wgpu.RenderPassEncoder)) {
	pass := encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{ColorAttachments: []wgpu.RenderPassColorAttachment{
		{View: c.target.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore},
	}})
	defer gpu.End(pass)
	pass.SetBindGroup(0, c.group, nil)
	p.culler.BindGeometry(pass, 0)
	draw(pass)
}

func (p *painter) drawRuns(pass *wgpu.RenderPassEncoder, list *List, view int) {
	for _, run := range list.Runs() {
		pass.SetPipeline(p.pipelines[run.Mirrored])
		list.Draw(pass, view, run)
	}
}

// pictures returns what has been painted since the last call.
func (p *painter) pictures() (pictures []picture) {
	for _, target := range p.targets {
		pictures = append(pictures, gputest.ReadTexture[[2]uint32](p.t, target.Texture, 0))
	}
	p.targets = nil
	return pictures
}

func layersOf(view int) uint32 { return 1 + uint32(view)%3 }

func (p *painter) record(encoder *wgpu.CommandEncoder, list *List, eyes []camera.View) {
	var views []instancing.View
	for i, eye := range eyes {
		views = append(views, instancing.View{Frustum: eye.Frustum(), Layers: layersOf(i)})
	}
	require.NoError(p.t, p.culler.Upload(encoder, nil))
	require.NoError(p.t, list.Cull(encoder, nil, views))
	for i, eye := range eyes {
		p.paint(encoder, list, eye, func(pass *wgpu.RenderPassEncoder) { p.drawRuns(pass, list, i) })
	}
}

func (p *painter) culled(list *List, eyes []camera.View) []picture {
	gputest.Run(p.t, func(encoder *wgpu.CommandEncoder) error {
		p.record(encoder, list, eyes)
		return nil
	})
	list.Submitted()
	return p.pictures()
}

// direct draws every instance of each view's layers by its slot, with no cull.
func (p *painter) direct(eyes []camera.View) []picture {
	p.upload()
	list := p.newList()
	gputest.Run(p.t, func(encoder *wgpu.CommandEncoder) error {
		for i, eye := range eyes {
			p.paint(encoder, list, eye, func(pass *wgpu.RenderPassEncoder) {
				for _, handle := range p.scene.Cull(instancing.View{Frustum: everywhere, Layers: layersOf(i)}) {
					in, _ := p.scene.Get(handle)
					mesh, _ := p.scene.Range(in.Mesh)
					pass.SetPipeline(p.pipelines[in.Transform.Mat3().Det() < 0])
					pass.DrawIndexed(mesh.IndexCount, 1, mesh.FirstIndex, mesh.BaseVertex, handle.Slot())
				}
			})
		}
		return nil
	})
	return p.pictures()
}

func (p *painter) eyes(count int) (eyes []camera.View) {
	for range count {
		eyes = append(eyes, p.camera())
	}
	return eyes
}

func requireSame(t *testing.T, want, got []picture, what string) {
	t.Helper()
	require.Len(t, got, len(want))
	for i := range want {
		require.True(t, slices.ContainsFunc(want[i], func(pixel [2]uint32) bool { return pixel[0] != 0 }), "view %d is empty", i)
		require.True(t, slices.Equal(want[i], got[i]), "%s: view %d differs", what, i)
	}
}

func TestEveryPathDrawsTheSamePicture(t *testing.T) {
	for seed, centre := range []mgl32.Vec3{{}, {4000, 500, -3000}} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p := newPainter(newWorld(t, uint64(seed)))
			p.centre = centre
			p.populate(5, 900)
			p.upload()
			p.edit(300)
			eyes := p.eyes(9)
			want := p.direct(eyes)

			list := p.newList()
			requireSame(t, want, p.culled(list, eyes), "culled")
			culled := list.Stats()
			require.Zero(t, culled.Overflowed)

			list.Bypass = true
			requireSame(t, want, p.culled(list, eyes), "bypassed")
			all := 0
			for i := range eyes {
				all += len(p.scene.Cull(instancing.View{Frustum: everywhere, Layers: layersOf(i)}))
			}
			require.Equal(t, Stats{Drawn: all}, list.Stats())

			full := p.newList()
			full.budget.slots = 0
			requireSame(t, want, p.culled(full, eyes), "no room")
			require.Equal(t, Stats{Drawn: culled.Drawn, Overflowed: len(eyes)}, full.Stats())

			shared := p.newList()
			shared.budget.draws = 5 * p.culler.batchCount
			requireSame(t, want, p.culled(shared, eyes), "shared rows")
			require.LessOrEqual(t, shared.rows.count, 5)
			shared.budget.slots = 0
			requireSame(t, want, p.culled(shared, eyes), "shared rows and no room")
		})
	}
}

func TestAFullListGrows(t *testing.T) {
	p := newPainter(newWorld(t, 3))
	p.populate(3, 1500)
	eyes := p.eyes(12)
	want := p.direct(eyes)
	list := p.newList()
	list.budget.firstSlots, list.budget.spareRows = 500, 0
	requireSame(t, want, p.culled(list, eyes), "first frame")
	require.InDelta(t, 6, list.Stats().Overflowed, 5, "some views fit, and some do not")
	slots := list.slots.Buffer()
	requireSame(t, want, p.culled(list, eyes), "second frame")
	require.Zero(t, list.Stats().Overflowed)
	require.NotSame(t, slots, list.Entries(0)[2].Buffer)
}

func TestFramesInOneEncoderWithoutSubmitted(t *testing.T) {
	const frames = 6
	p, twin := newPainter(newWorld(t, 4)), newPainter(newWorld(t, 4))
	step := func(p *painter) []camera.View {
		p.populate(1, 300)
		p.edit(100)
		return p.eyes(2)
	}
	var want []picture
	for range frames {
		want = append(want, twin.direct(step(twin))...)
	}
	list := p.newList()
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		for range frames {
			p.record(encoder, list, step(p))
		}
		return nil
	})
	requireSame(t, want, p.pictures(), "one encoder")
}
