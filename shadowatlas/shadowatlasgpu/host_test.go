package shadowatlasgpu

import (
	"embed"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/shadowatlas"
)

//go:embed testdata/*.wgsl
var testdata embed.FS

type box struct {
	aabb.Box
	kind shadowatlas.Casters
}

func boxAt(centre, half mgl32.Vec3, kind shadowatlas.Casters) box {
	return box{aabb.Box{Min: centre.Sub(half), Max: centre.Add(half)}, kind}
}

// host is a renderer whose casters are boxes, culled on the CPU.
type host struct {
	*shadowatlas.Planner
	t     *testing.T
	atlas *Atlas
	views [2]*View

	boxLayout   *wgpu.BindGroupLayout
	asking      *gpu.Composition
	draw        *wgpu.RenderPipeline
	askPipeline *wgpu.ComputePipeline
}

func newHost(t *testing.T, config shadowatlas.Config) *host { return newHostOf(t, config, false) }

// newHostOf returns one whose atlas may be computed. It then draws its boxes on the canvas from a fragment stage.
func newHostOf(t *testing.T, config shadowatlas.Config, computed bool) *host {
	scope, h := gputest.Scope(t), &host{t: t}
	var err error
	h.Planner, err = shadowatlas.NewPlanner(config)
	require.NoError(t, err)
	h.atlas, err = New(scope.Device(), h.Planner)
	require.NoError(t, err)
	scope.Adopt(h.atlas)
	for i := range h.views {
		h.views[i], err = h.atlas.NewView()
		require.NoError(t, err)
		scope.Adopt(h.views[i])
	}
	h.boxLayout = scope.Layout("boxes", gpu.LayoutEntries(0, wgpu.ShaderStageVertex, gpu.Storage()))
	casting := scope.Shader("boxes", wgsl.Join(shadowatlas.CanvasShader(1), wgsl.Embedded(testdata, "testdata/boxes.wgsl")))
	d := wgpu.RenderPipelineDescriptor{
		Vertex:    wgpu.VertexState{EntryPoint: "box", Module: casting},
		Primitive: wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleStrip}, DepthStencil: DepthState(),
	}
	casters, lookup := h.atlas.CasterLayout(), Part
	if h.atlas.Computed = computed; computed {
		d.DepthStencil, d.Fragment = nil, &wgpu.FragmentState{EntryPoint: "on_canvas", Module: casting, Targets: CanvasTargets()}
		casters, lookup = h.atlas.CanvasLayout(), FloatPart
	}
	h.draw = scope.RenderPipeline(d, h.boxLayout, casters)
	h.asking = scope.Compose("ask", gpu.OwnPart(wgpu.ShaderStageCompute, gpu.Storage(), gpu.WritableStorage()), lookup(wgpu.ShaderStageCompute))
	h.askPipeline = scope.ComputePipeline(scope.Shader("ask", h.asking.Shader(0, wgsl.Embedded(testdata, "testdata/ask.wgsl"))), "ask", h.asking.Layout)
	require.NoError(t, scope.Err())
	return h
}

// render completes a frame from the boxes, and carries out its plan.
func (h *host) render(frame shadowatlas.Frame, boxes []box) *shadowatlas.Plan {
	var corners []mgl32.Vec4
	frame.Scene = boxes[0].Box
	for _, b := range boxes {
		corners = append(corners, b.Min.Vec4(0), b.Max.Vec4(0))
		for i := range 3 {
			frame.Scene.Min[i], frame.Scene.Max[i] = min(frame.Scene.Min[i], b.Min[i]), max(frame.Scene.Max[i], b.Max[i])
		}
		if b.kind == shadowatlas.Movers {
			frame.Movers = append(frame.Movers, b.Box)
		}
	}
	plan, scope := h.Plan(frame), gpu.NewScope(gputest.Device(h.t))
	defer scope.Release()
	group := scope.BindGroup("boxes", h.boxLayout, gpu.Entries(0, gpu.Bind(scope.BufferWith("boxes", wgpu.ToBytes(corners), wgpu.BufferUsageStorage))))
	gputest.Run(h.t, func(encoder *wgpu.CommandEncoder) error {
		return h.atlas.Record(encoder, nil, plan, Host{
			Group: 1, Compute: func(*wgpu.Buffer, []Patch) error { return nil },
			Begin: func(pass *wgpu.RenderPassEncoder) {
				pass.SetPipeline(h.draw)
				pass.SetBindGroup(0, group, nil)
			},
			Draw: func(pass *wgpu.RenderPassEncoder, index int) error {
				for i, b := range boxes {
					worldFromBox := mgl32.Translate3D(b.Min.Add(b.Max).Mul(0.5).Elem()).Mul4(mgl32.Scale3D(b.Max.Sub(b.Min).Mul(0.5).Elem()))
					if d := &plan.Draws[index]; d.Casters&b.kind != 0 && d.Frustum.TouchesBox(worldFromBox) {
						pass.Draw(14, 1, 0, uint32(i))
					}
				}
				return nil
			},
		})
	})
	for i, suns := range plan.Suns {
		require.NoError(h.t, h.views[i].Set(suns))
	}
	return plan
}

type question struct {
	Point      mgl32.Vec3
	Word       shadowatlas.Word
	Normal     mgl32.Vec3
	IsSun      uint32
	Lamp       mgl32.Vec3
	Radius     float32 // or a sun's tangent
	Direction  mgl32.Vec3
	PixelWidth float32
	HalfX      mgl32.Vec3
	_          float32
	HalfY      mgl32.Vec3
	_          float32
}

func (h *host) ask(view int, questions []question) []float32 {
	scope := gpu.NewScope(gputest.Device(h.t))
	defer scope.Release()
	answers := scope.Buffer("answers", 4*len(questions), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	entries := h.views[view].Entries
	if h.atlas.Computed {
		entries = h.views[view].FloatEntries
	}
	group, err := h.asking.Bind(gpu.OwnEntries(gpu.Bind(scope.BufferWith("questions", wgpu.ToBytes(questions), wgpu.BufferUsageStorage)), gpu.Bind(answers)), entries)
	require.NoError(h.t, err)
	require.NoError(h.t, scope.Err())
	gputest.Dispatch(h.t, h.askPipeline, gpu.Workgroups(len(questions), 64), 1, group)
	return gputest.ReadBuffer[float32](h.t, answers)
}

func looking(id uint64, from, at mgl32.Vec3) shadowatlas.View {
	return shadowatlas.View{ID: id, Height: 400, Camera: camera.View{
		ViewFromWorld: mgl32.LookAtV(from, at, mgl32.Vec3{0, 1, 0}), ClipFromView: camera.Perspective(1, 1.5, 0.1, 500, camera.Ordinary),
	}}
}

// blocked casts a ray from a point, as far as the end of a vector.
func blocked(boxes []box, from, along mgl32.Vec3) bool {
	return slices.ContainsFunc(boxes, func(b box) bool {
		enter, leave := float32(0), float32(1)
		for i := range 3 {
			a, b := (b.Min[i]-from[i])/along[i], (b.Max[i]-from[i])/along[i]
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		}
		return enter < leave
	})
}
