package decalfxgpu

import (
	"math"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

const (
	side       = 64
	everything = decalfx.Layers(0xffff)
	drawn      = wgpu.TextureUsageRenderAttachment | wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopySrc
)

type (
	vec3 = mgl32.Vec3
	vec4 = mgl32.Vec4
)

type corner struct {
	Position vec3
	Layers   uint32
	Normal   vec3
	_        uint32
}

// sheet covers a function of two numbers from -1 to 1 with triangles.
func sheet(cells int, layers decalfx.Layers, at func(u, v float32) (position, normal vec3)) (mesh []corner) {
	for i := range cells * cells {
		for _, step := range [6][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}} {
			position, normal := at(2*float32(i%cells+step[0])/float32(cells)-1, 2*float32(i/cells+step[1])/float32(cells)-1)
			mesh = append(mesh, corner{Position: position, Layers: uint32(layers), Normal: normal})
		}
	}
	return mesh
}

func plane(cells int, layers decalfx.Layers, centre, right, up vec3) []corner {
	return sheet(cells, layers, func(u, v float32) (vec3, vec3) {
		return centre.Add(right.Mul(u)).Add(up.Mul(v)), right.Cross(up).Normalize()
	})
}

// wall faces +Z.
func wall(layers decalfx.Layers, centre vec3, halfWidth, halfHeight float32) []corner {
	return plane(1, layers, centre, vec3{halfWidth, 0, 0}, vec3{0, halfHeight, 0})
}

func ball(layers decalfx.Layers, centre vec3) []corner {
	return sheet(16, layers, func(u, v float32) (vec3, vec3) {
		normal := mgl32.SphericalToCartesian(1, (v+1)*math.Pi/2, u*math.Pi)
		return centre.Add(normal), normal
	})
}

func box(centre, half vec3) mgl32.Mat4 {
	return mgl32.Translate3D(centre.Elem()).Mul4(mgl32.Scale3D(half.Elem()))
}

// headOn shows x and y from -2 to 2, from z = 5.
var headOn = camera.View{ViewFromWorld: mgl32.Translate3D(0, 0, -5), ClipFromView: camera.Orthographic(2, 2, 0, 20, camera.Reversed)}

// headOnPixel returns the index of the pixel of headOn that shows x and y.
func headOnPixel(x, y float32) int { return int((2-y)*side/4)*side + int((x+2)*side/4) }

func looking(eye, target vec3, lens mgl32.Mat4) camera.View {
	return camera.View{ViewFromWorld: mgl32.LookAtV(eye, target, vec3{0, 1, 0}), ClipFromView: lens}
}

// rig is a host that draws one mesh, with one effect.
type rig struct {
	testing.TB
	*Decals
	scope         *gpu.Scope
	width, height int
	home          vec3 // where the mesh's origin is in the world
	noObjects     bool // draw the receivers' depth alone
	effect        *decalfx.Effect
	mesh          *wgpu.Buffer
	corners       uint32
	layout        *wgpu.BindGroupLayout
	pipelines     map[pipelineKey]*wgpu.RenderPipeline
}

type pipelineKey struct {
	vertex, fragment string
	order            camera.DepthOrder
	generation       uint64
}

const firstBinding = 2

func newRig(t testing.TB, meshes ...[]corner) *rig {
	const stages = wgpu.ShaderStageVertex | wgpu.ShaderStageFragment
	mesh := slices.Concat(meshes...)
	r := &rig{
		TB: t, Decals: newDecals(t), scope: gputest.Scope(t), width: side, height: side, corners: uint32(len(mesh)),
		effect: parse(t, "fn post(in: DecalPixel) -> vec3f { return in.color; }"), pipelines: map[pipelineKey]*wgpu.RenderPipeline{},
	}
	r.mesh = r.scope.BufferWith("mesh", wgpu.ToBytes(mesh), wgpu.BufferUsageStorage)
	r.layout = r.scope.Layout("host", append(gpu.LayoutEntries(0, stages, gpu.Storage(), gpu.Storage()), LayoutEntries(firstBinding, stages)...))
	return r
}

// set gives the projectors to one listener of the rig's effect.
func (r *rig) set(listener decalfx.Listener, projectors ...decalfx.Projector) {
	listener.Effect = r.effect
	require.NoError(r, r.Set(decalfx.Frame{Projectors: projectors, Listeners: []decalfx.Listener{listener}}))
}

func (r *rig) pipeline(key pipelineKey) *wgpu.RenderPipeline {
	if r.pipelines[key] != nil {
		return r.pipelines[key]
	}
	text, err := os.ReadFile("testdata/host.wgsl")
	require.NoError(r, err)
	module := r.scope.Shader("host", wgsl.Join(r.Shader(wgsl.Slot{Binding: firstBinding}),
		r.effect.Instance("fx_", decalfx.VertexHook|decalfx.SurfaceHook), r.effect.PreviousInstance("fx_"), wgsl.File("host.wgsl", string(text))))
	targets := slices.Repeat([]wgpu.ColorTargetState{{Format: wgpu.TextureFormatRGBA32Float, WriteMask: wgpu.ColorWriteMaskAll}}, 2)
	if key.fragment == "receiver" {
		targets = []wgpu.ColorTargetState{{Format: wgpu.TextureFormatR32Uint, WriteMask: wgpu.ColorWriteMaskAll}}
	}
	depth := wgpu.DepthStencilState{Format: wgpu.TextureFormatDepth32Float, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionLess}
	if key.order == camera.Reversed {
		depth.DepthCompare = wgpu.CompareFunctionGreater
	}
	r.pipelines[key] = r.scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
		Vertex:    wgpu.VertexState{Module: module, EntryPoint: key.vertex},
		Fragment:  &wgpu.FragmentState{Module: module, EntryPoint: key.fragment, Targets: targets},
		Primitive: wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList}, DepthStencil: &depth,
	}, r.layout)
	require.NoError(r, r.scope.Err())
	return r.pipelines[key]
}

// shot is one camera of a rig.
type shot struct {
	*rig
	camera camera.View
	view   *View // nil for a pass with no decal buffer
}

func (r *rig) shot(eye camera.View) shot {
	view, err := r.NewView()
	require.NoError(r, err)
	return shot{r, eye, view}
}

// drawing is what a pass wrote.
type drawing struct {
	depth   gpu.Target
	targets []gpu.Target
}

func (d drawing) read(t testing.TB) (first, second []vec4) {
	return gputest.ReadTexture[vec4](t, d.targets[0].Texture, 0), gputest.ReadTexture[vec4](t, d.targets[1].Texture, 0)
}

// draw records the objects that a slice reaches, inside its rectangle if it has one.
func (s shot) draw(encoder *wgpu.CommandEncoder, vertex, fragment string, slice Slice) drawing {
	eye := s.camera.Position()
	host := struct {
		clipFromOffset mgl32.Mat4
		eye            vec3
		reaches        uint32
		shift          vec3
		layer          uint32
	}{s.camera.ClipFromView.Mul4(s.camera.ViewFromWorld.Mat3().Mat4()), eye, uint32(slice.Reaches), s.home.Sub(eye), uint32(slice.Layer)}
	entries := s.Entries(firstBinding)
	if s.view != nil {
		entries = s.view.Entries(firstBinding)
	}
	group := s.scope.BindGroup("host", s.layout, append(gpu.Entries(0,
		gpu.Bind(s.mesh), gpu.Bind(s.scope.BufferWith("host", gpu.Bytes(&host), wgpu.BufferUsageStorage))), entries...))

	formats := []wgpu.TextureFormat{wgpu.TextureFormatRGBA32Float, wgpu.TextureFormatRGBA32Float}
	if fragment == "receiver" {
		formats = []wgpu.TextureFormat{wgpu.TextureFormatR32Uint}
	}
	d := drawing{depth: s.scope.Target("depth", s.width, s.height, wgpu.TextureFormatDepth32Float, drawn)}
	descriptor := wgpu.RenderPassDescriptor{DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{
		View: d.depth.View, DepthLoadOp: wgpu.LoadOpClear, DepthStoreOp: wgpu.StoreOpStore,
		DepthClearValue: float32(word(s.camera.DepthOrder() == camera.Ordinary)),
	}}
	for i, format := range formats {
		d.targets = append(d.targets, s.scope.Target("target", s.width, s.height, format, drawn))
		descriptor.ColorAttachments = append(descriptor.ColorAttachments,
			wgpu.RenderPassColorAttachment{View: d.targets[i].View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore})
	}
	pipeline := s.pipeline(pipelineKey{vertex, fragment, s.camera.DepthOrder(), s.ShaderGeneration()})
	require.NoError(s, s.scope.Err())
	pass := encoder.BeginRenderPass(&descriptor)
	defer gpu.End(pass)
	if r := slice.Rect; !r.Empty() {
		pass.SetScissorRect(uint32(r.Min.X), uint32(r.Min.Y), uint32(r.Dx()), uint32(r.Dy()))
	}
	pass.SetPipeline(pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.Draw(s.corners, 1, 0, 0)
	return d
}

// project records the receivers' passes and the decal passes.
func (s shot) project(encoder *wgpu.CommandEncoder) {
	if s.view == nil {
		return
	}
	planned, err := s.view.Plan(s.camera, s.width, s.height, everything)
	require.NoError(s, err)
	for _, slice := range planned {
		d := s.draw(encoder, "still", "receiver", slice)
		receivers := Receivers{Depth: d.depth.View, Objects: d.targets[0].View}
		if s.noObjects {
			receivers.Objects = nil
		}
		require.NoError(s, s.view.Project(encoder, nil, slice.Layer, receivers))
	}
}

// render runs a whole frame that ends by drawing every object, and returns what that wrote.
func (s shot) render(vertex, fragment string) (first, second []vec4) {
	var d drawing
	record(s, func(encoder *wgpu.CommandEncoder) {
		s.project(encoder)
		d = s.draw(encoder, vertex, fragment, Slice{Reaches: everything})
	})
	return d.read(s)
}

func record(t testing.TB, passes func(*wgpu.CommandEncoder)) {
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		passes(encoder)
		return nil
	})
}

// apart returns the greatest difference between two vectors' components.
func apart(a, b vec4) (most float32) {
	for i := range a {
		most = max(most, mgl32.Abs(a[i]-b[i]))
	}
	return most
}
