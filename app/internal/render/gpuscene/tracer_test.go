package gpuscene

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/shadowatlas"
)

// Each ray goes down the Z axis. Its reply is the height of its hit, or -1, the X of the normal there, and the lux.
const soundingKernel = `
@group(1) @binding(0) var<storage, read_write> rays: array<vec4f>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let hit = trace_nearest(rays[id.x].xyz, vec3f(0.0, 0.0, -1.0), 20.0);
    let at = rays[id.x].xyz - vec3f(0.0, 0.0, min(hit.distance, 11.0));
    var lux = 0.0;
    for (var i = 0.5; i < 64.0; i += 1.0) {
        lux += trace_sample_light(at, hit.normal, vec4f(0.5, 0.5, i / 64.0, fract(i * 0.618034))).lux.r / 64.0;
    }
    rays[id.x] = vec4f(10.0 - min(hit.distance, 11.0), trace_shading(hit).normal.x, lux, 0.0);
}`

// sounder renders frames as a window does, and casts rays in each.
type sounder struct {
	*Scene
	t      *testing.T
	c      *frame.Context
	scope  *gpu.Scope
	io     *wgpu.BindGroupLayout
	kernel map[*wgpu.BindGroupLayout]*wgpu.ComputePipeline
	tracer *shgpu.Tracer
}

func newSounder(t *testing.T) *sounder {
	scope := gputest.Scope(t)
	s := &sounder{t: t, c: frame.NewContext(scope), scope: scope, kernel: map[*wgpu.BindGroupLayout]*wgpu.ComputePipeline{}}
	s.io = scope.Layout("rays", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.WritableStorage()))
	require.NoError(t, frame.Try(func() { s.Scene = New(scope, s.c.Queue, Config{Shadows: shadowatlas.Config{Size: 1024, MaxTile: 128}}) }))
	return s
}

func (s *sounder) sound(f command.Frame, xs ...float32) []mgl32.Vec4 {
	var buffer *wgpu.Buffer
	require.NoError(s.t, s.c.Submit(&f, func() {
		s.Update(s.c)
		s.tracer = s.Tracer(s.c, false)
		var rays []mgl32.Vec4
		for _, x := range xs {
			rays = append(rays, mgl32.Vec3{x, 0.01, 10}.Sub(s.tracer.Origin()).Vec4(0))
		}
		buffer = s.scope.BufferWith("rays", wgpu.ToBytes(rays), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
		layout := s.tracer.Layout()
		if s.kernel[layout] == nil {
			s.kernel[layout] = s.scope.ComputePipeline(s.scope.Shader("rays", wgsl.Join(s.tracer.Shader(0), wgsl.File("rays", soundingKernel))), "main", layout, s.io)
		}
		frame.Check(s.scope.Err())
		pass := s.c.Compute("rays", s.tracer.Group(), s.c.Bind("rays", s.io, gpu.Entries(0, gpu.Bind(buffer))))
		pass.SetPipeline(s.kernel[layout])
		pass.DispatchWorkgroups(uint32(len(xs)), 1, 1)
	}))
	return gputest.ReadBuffer[mgl32.Vec4](s.t, buffer)
}

func (s *sounder) heights(f command.Frame, xs ...float32) (heights []float32) {
	for _, reply := range s.sound(f, xs...) {
		heights = append(heights, reply[0])
	}
	return heights
}

func drawing(model *asset.Model, x float32) command.Frame {
	return command.Frame{Draws: []command.Draw{{Model: model, Transform: mgl32.Translate3D(x, 0, 0), Layers: 1}}}
}

func TestRaysMeetWhatTheFrameDraws(t *testing.T) {
	s, paint := newSounder(t), asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)
	plate := asset.NewModel(asset.Quad(), paint)

	t.Run("a mover", func(t *testing.T) {
		for _, x := range []float32{0, 2, 4} {
			assert.InDeltaSlice(t, []float32{0, -1}, s.heights(drawing(plate, x), x, x-2), 1e-5)
		}
	})

	t.Run("a mesh that is morphed, and then turned by a joint", func(t *testing.T) {
		quad := asset.Quad()
		quad.Morphs = make([]asset.Morph, 1)
		for i := range quad.Positions {
			quad.Influences = append(quad.Influences, asset.Influence{Weight: 1})
			quad.Morphs[0].Positions = append(quad.Morphs[0].Positions, asset.Offset{Vertex: uint32(i), By: mgl32.Vec3{0, 0, 1}})
		}
		figure := asset.NewModel(quad, paint)
		figure.Nodes = append(figure.Nodes, asset.Node{Parent: asset.NoParent, Transform: asset.At(0, 0, 0)})
		figure.Nodes[0].Skin, figure.Nodes[0].Weights = &asset.Skin{Joints: []asset.Joint{{Node: 1, JointFromMesh: mgl32.Ident4()}}}, []float32{0}
		figure.Clips = []asset.Clip{{Name: "bow", Channels: []asset.Channel{
			{Property: asset.Weights, Times: []float32{0, 1}, Values: []float32{0, 2}},
			{Node: 1, Property: asset.Rotation, Times: []float32{0, 1}, Values: []float32{0, 0, 0, 1, 0, float32(math.Sin(0.5)), 0, float32(math.Cos(0.5))}},
		}}}
		for _, seconds := range []float64{0, 1, 0.5} {
			f := drawing(figure, 3)
			f.Draws[0].Pose = asset.Pose{Play: asset.Play{Clip: "bow", Seconds: seconds, Once: true}}
			sin, cos := math.Sincos(seconds)
			got := s.sound(f, float32(3+2*seconds*sin), float32(4+2*seconds*sin))
			assert.InDeltaSlice(t, []float64{2 * seconds * cos, sin, -1}, []float32{got[0][0], got[0][1], got[1][0]}, 2e-3, "at %g s", seconds)
		}
	})

	t.Run("a panel's light", func(t *testing.T) {
		f := drawing(plate, 0)
		f.Lights = []command.Light{{
			Light: asset.Light{Kind: asset.Rectangle, Color: mgl32.Vec3{1, 1, 1}, Intensity: 1, Width: 2, Height: 2}, Transform: mgl32.Translate3D(0, 0, 1),
		}}
		assert.InEpsilon(t, math.Atan(1/math.Sqrt2)/math.Sqrt2, s.sound(f, 0)[0][2], 0.02)
	})

	t.Run("holes that follow their projector, in the layers that it reaches", func(t *testing.T) {
		holes, err := decalfx.ParseEffect("holes", `struct Params {
			edge: f32, // = 0.5
		}
		fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
			if (in.decal.mask - params.edge) / fwidth(in.decal.mask) > length(dpdx((in.position))) { discard; }
			return before;
		}`)
		require.NoError(t, err)
		cut := asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)
		cut.Effects = []decalfx.Listener{{Effect: holes, Layer: 2}}
		f, plain := drawing(asset.NewModel(asset.Quad(), cut), 100), s.tracer.Generation()
		f.Draws = append(f.Draws, command.Draw{ID: 1, Model: f.Draws[0].Model, Transform: mgl32.Translate3D(100, 0, -0.5), Layers: 2})
		for _, x := range []float32{100.25, 99.75} {
			revision := s.BVH.Scene().Snapshot().Revision()
			f.Projectors = []decalfx.Projector{{WorldFromShape: asset.At(x, 0, 0).Scaled(0.3, 0.3, 2).Matrix(), Layers: 1 << 2, Reaches: 1}}
			assert.InDeltaSlice(t, []float32{-0.5, 0}, s.heights(f, x, 200-x), 1e-5)
			assert.Greater(t, s.BVH.Scene().Snapshot().Revision(), revision, "probes wake")
		}
		assert.Equal(t, plain+1, s.tracer.Generation())

		// The compiler may take this in a fragment shader alone, as it has no return. That must not end the run.
		gone, err := decalfx.ParseEffect("gone", "fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface { discard; /* invalid on purpose */ }")
		require.NoError(t, err)
		odd := asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)
		odd.Effects = []decalfx.Listener{{Effect: gone}}
		f.Draws = append(f.Draws, command.Draw{ID: 2, Model: asset.NewModel(asset.Quad(), odd), Transform: mgl32.Ident4(), Layers: 1})
		assert.InDeltaSlice(t, []float32{-0.5, 0}, s.heights(f, 99.75, 0), 1e-5)

		s.heights(drawing(plate, 0), 0)
		assert.NotContains(t, s.tracer.Shader(0).String(), "decal_")
	})

	t.Run("holes that go by the mesh, a texture and each copy's values", func(t *testing.T) {
		holes, err := decalfx.ParseEffect("holes", `fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
			let mesh = decal_mesh();
			if decal_texture(1, mesh.uv).r * in.decal.mask < mesh.values.x || mesh.position.x > mesh.values.y { discard; }
			return before;
		}`)
		require.NoError(t, err)
		cut, ramp := asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1), image.NewGray(image.Rect(0, 0, 2, 1))
		ramp.Pix[1] = 255
		cut.Effects = []decalfx.Listener{{Effect: holes, Everywhere: true, Textures: [4]*decalfx.Image{1: decalfx.NewDataImage(ramp)}}}
		f := drawing(asset.NewModel(asset.Quad(), cut), 0)
		f.Draws[0].Copies = []asset.Transform{asset.At(0, 0, 0), asset.At(8, 0, 0).Scaled(4, 4, 4)}
		f.Draws[0].Data.CopyValues = []mgl32.Vec4{{0.5, 1}, {-1, 0.3}}
		for _, x := range []float32{50, 51} {
			f.Draws[0].Transform = mgl32.Translate3D(x, 0, 0)
			assert.InDeltaSlice(t, []float32{-1, 0, 0, 0, -1}, s.heights(f, x-0.25, x+0.25, x+7, x+9, x+9.5), 1e-5)
		}
	})

	t.Run("a frame that traces nothing frees the tracer", func(t *testing.T) {
		for range 2 {
			require.NoError(t, s.c.Submit(&command.Frame{}, func() { s.Update(s.c) }))
		}
		assert.ErrorIs(t, s.tracer.Upload(nil, nil), gpu.ErrReleased)
		assert.InDeltaSlice(t, []float32{0}, s.heights(drawing(plate, 0), 0), 1e-5)
	})
}
