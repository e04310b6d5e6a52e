package instancinggpu

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// solid is a host renderer with a depth test.
type solid struct {
	*world
	layout    *wgpu.BindGroupLayout
	pipelines map[camera.DepthOrder]*wgpu.RenderPipeline
	fromFloat bool // gives the late cull a colour target, not the depth texture
	spare     int  // pixels of the targets beyond the viewport
}

// sample is what a pixel shows.
type sample struct{ depth, slot float32 }

func newSolid(w *world, topology wgpu.PrimitiveTopology) *solid {
	scope := gputest.Scope(w.t)
	s := &solid{world: w, pipelines: map[camera.DepthOrder]*wgpu.RenderPipeline{}}
	s.layout = scope.Layout("solid", append(gpu.LayoutEntries(0, wgpu.ShaderStageVertex, gpu.Uniform()), LayoutEntries(1, wgpu.ShaderStageVertex)...))
	shader := scope.Shader("solid", wgsl.Join(instancing.Shader(wgsl.Slot{Binding: 1}), wgsl.Embedded(testShaders, "testdata/solid.wgsl")))
	for order, compare := range map[camera.DepthOrder]wgpu.CompareFunction{camera.Reversed: wgpu.CompareFunctionGreater, camera.Ordinary: wgpu.CompareFunctionLess} {
		s.pipelines[order] = scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
			Label: "solid",
			Vertex: wgpu.VertexState{Module: shader, EntryPoint: "vertex", Buffers: []wgpu.VertexBufferLayout{{
				ArrayStride: 12, StepMode: wgpu.VertexStepModeVertex, Attributes: []wgpu.VertexAttribute{{Format: wgpu.VertexFormatFloat32x3}},
			}}},
			Primitive:    wgpu.PrimitiveState{Topology: topology},
			DepthStencil: &wgpu.DepthStencilState{Format: wgpu.TextureFormatDepth32Float, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: compare},
			Fragment: &wgpu.FragmentState{Module: shader, EntryPoint: "fragment", Targets: []wgpu.ColorTargetState{
				{Format: wgpu.TextureFormatRG32Float, WriteMask: wgpu.ColorWriteMaskAll},
			}},
		}, s.layout)
	}
	require.NoError(w.t, scope.Err())
	return s
}

func (o Occlusion) view() instancing.View {
	return instancing.View{Frustum: o.Camera.Frustum(), Layers: 3, Gauge: instancing.GaugeOf(o.Camera)}
}

// render draws a frame in two phases, and waits for the statistics.
func (s *solid) render(list *List, o Occlusion) []sample {
	scope := gpu.NewScope(s.culler.device)
	defer scope.Release()
	const usage = wgpu.TextureUsageRenderAttachment | wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopySrc
	colour := scope.Target("colour", o.Width+s.spare, o.Height+s.spare, wgpu.TextureFormatRG32Float, usage)
	depth := scope.Target("depth", o.Width+s.spare, o.Height+s.spare, wgpu.TextureFormatDepth32Float, usage)
	uniform := struct {
		clipFromOffset mgl32.Mat4
		position       mgl32.Vec4
	}{o.Camera.ClipFromView.Mul4(o.Camera.ViewFromWorld.Mat3().Mat4()), o.Camera.Position().Vec4(o.MarginMetres)}
	buffer := scope.BufferWith("eye", gpu.Bytes(&uniform), wgpu.BufferUsageUniform)
	far := map[camera.DepthOrder]float32{camera.Ordinary: 1}[o.Camera.DepthOrder()]
	gputest.Run(s.t, func(encoder *wgpu.CommandEncoder) error {
		require.NoError(s.t, s.culler.Upload(encoder, nil))
		if list.Chooser != nil {
			require.NoError(s.t, list.Chooser.Choose(encoder, nil, o.view().Gauge))
		}
		require.NoError(s.t, list.CullEarly(encoder, nil, o.view(), o))
		group := scope.BindGroup("solid", s.layout, append(gpu.Entries(0, gpu.Bind(buffer)), list.Entries(1)...))
		draw := func(load wgpu.LoadOp, phases ...int) {
			pass := encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{
				ColorAttachments:       []wgpu.RenderPassColorAttachment{{View: colour.View, LoadOp: load, StoreOp: wgpu.StoreOpStore, ClearValue: wgpu.Color{R: float64(far)}}},
				DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: depth.View, DepthLoadOp: load, DepthStoreOp: wgpu.StoreOpStore, DepthClearValue: far},
			})
			defer gpu.End(pass)
			gpu.SetViewport(pass, image.Rect(0, 0, o.Width, o.Height))
			pass.SetScissorRect(0, 0, uint32(o.Width), uint32(o.Height))
			pass.SetPipeline(s.pipelines[o.Camera.DepthOrder()])
			pass.SetBindGroup(0, group, nil)
			s.culler.BindGeometry(pass, 0)
			for _, phase := range phases {
				for _, run := range list.Runs() {
					list.Draw(pass, phase, run)
				}
			}
		}
		draw(wgpu.LoadOpClear, Early)
		require.NoError(s.t, list.CullLate(encoder, nil, map[bool]*wgpu.TextureView{false: depth.View, true: colour.View}[s.fromFloat]))
		// From scratch, which shows that the early draws are still good.
		draw(wgpu.LoadOpClear, Early, Late)
		return scope.Err()
	})
	list.Submitted()
	return gputest.ReadTexture[sample](s.t, colour.Texture, 0)
}

// requireExact renders with culling on and off, and requires the same depths: ties may go either way.
func (s *solid) requireExact(list, bypassed *List, o Occlusion) []sample {
	bypassed.Bypass = true
	want, got := s.render(bypassed, o), s.render(list, o)
	for i := range want {
		if want[i].depth != got[i].depth {
			s.t.Fatalf("pixel %d of %d by %d shows %v, not %v", i, o.Width, o.Height, got[i], want[i])
		}
	}
	return got
}
