package gather

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/internal/tracetest"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/sh/trace"
)

const reader = `
@group(1) @binding(0) var depths: texture_2d<f32>;
@group(1) @binding(1) var normals: texture_2d<f32>;
@group(1) @binding(2) var<storage, read_write> lights: array<GatherLight>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let normal = normalize(textureLoad(normals, id.xy, 0).xyz + 1e-20);
    lights[id.y * textureDimensions(depths).x + id.x] = gather_light(id.xy, textureLoad(depths, id.xy, 0).x, normal, normal);
}`

// light mirrors struct GatherLight.
type light struct {
	Diffuse  mgl32.Vec3
	_        float32
	Specular mgl32.Vec3
	_        float32
}

// host draws its depth and normals with the CPU's tracer.
type host struct {
	*View
	t      testing.TB
	scene  *trace.Scene
	sky    *shgpu.Sky
	frame  Frame
	points []mgl32.Vec3 // that each pixel sees

	// roughness and share are those of every pixel's reflection, and tilt is added to every normal.
	roughness, share float32
	tilt             mgl32.Vec3
	// curvature turns the normals away from the origin, as on a ball, in radians a metre.
	curvature float32
	// sunk is how far below each surface it is drawn.
	sunk float32

	depth, normals gpu.Target
	lights         *wgpu.Buffer
	own, shared    *wgpu.BindGroupLayout
	pipeline       *wgpu.ComputePipeline
	scope          *gpu.Scope
}

func newHost(t testing.TB, size image.Point) *host {
	const compute = wgpu.ShaderStageCompute
	device, scope := gputest.Device(t), gputest.Scope(t)
	h := &host{t: t, scene: trace.NewScene(), scope: scope, roughness: -1, share: 1, sky: tracetest.Must(shgpu.NewSky(device, sh.SkyConfig{}))}
	gatherer := tracetest.Must(New(device, h.sky))
	h.View, h.frame.Tracer = gatherer.NewView(), tracetest.Must(shgpu.NewTracer(device, h.scene))
	for _, release := range []func(){h.sky.Release, gatherer.Release, h.frame.Tracer.Release, h.View.Release} {
		t.Cleanup(release)
	}
	h.frame.Size = size
	h.depth, h.normals = h.input("depth"), h.input("normals")
	h.frame.Depth, h.frame.Normals, h.frame.Matte = h.depth.View, h.normals.View, true
	floats := gpu.Texture(wgpu.TextureSampleTypeUnfilterableFloat, wgpu.TextureViewDimension2D)
	h.lights = scope.Buffer("lights", 32*size.X*size.Y, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	h.shared, h.own = scope.Layout("light", gpu.LayoutEntries(3, compute, Part(compute).Layout...)), scope.Layout("host", gpu.LayoutEntries(0, compute, floats, floats, gpu.WritableStorage()))
	h.pipeline = scope.ComputePipeline(scope.Shader("reader", wgsl.Join(Shader(wgsl.Slot{Binding: 3}), wgsl.File("reader", reader))), "main", h.shared, h.own)
	require.NoError(t, scope.Err())
	return h
}

func (h *host) setSky(radiance float32) {
	gputest.Run(h.t, func(encoder *wgpu.CommandEncoder) error {
		return h.sky.Set(encoder, nil, sh.Panorama{Width: 1, Height: 1, Pixels: []mgl32.Vec3{grey(radiance)}})
	})
}

// look aims a perspective camera, whose near plane is a hundredth of the way to its target.
func (h *host) look(from, at mgl32.Vec3) {
	aspect := float32(h.frame.Size.X) / float32(h.frame.Size.Y)
	h.frame.Origin, h.frame.Camera = from, camera.View{
		ViewFromWorld: mgl32.LookAtV(mgl32.Vec3{}, at.Sub(from), mgl32.Vec3{0, 1, 0}),
		ClipFromView:  camera.Perspective(0.9, aspect, at.Sub(from).Len()/100, float32(math.Inf(1)), camera.Reversed),
	}
}

func (h *host) draw() {
	size, view, snapshot := h.frame.Size, h.frame.Camera, tracetest.Committed(h.scene)
	depths, normals := make([]mgl32.Vec4, size.X*size.Y), make([]mgl32.Vec4, size.X*size.Y)
	h.points = make([]mgl32.Vec3, len(depths))
	near, _ := view.Range()
	for i := range depths {
		x, y := (float32(i%size.X)+0.5)/float32(size.X)*2-1, 1-(float32(i/size.X)+0.5)/float32(size.Y)*2
		along := func(distance float32) mgl32.Vec3 {
			return view.ViewFromWorld.Mat3().Transpose().Mul3x1(view.Unproject(x, y, distance))
		}
		start, ray := along(near), along(100*near).Sub(along(near)).Normalize()
		if view.DepthOrder() == camera.Ordinary {
			depths[i][0] = 1
		}
		if hit, ok := snapshot.Cast(h.frame.Origin.Add(start), ray, math.MaxFloat32); ok {
			relative := start.Add(ray.Mul(hit.Distance - h.sunk/ray.Dot(hit.Normal)))
			h.points[i], depths[i][0] = h.frame.Origin.Add(relative), mgl32.TransformCoordinate(relative, view.ClipFromWorld())[2]
			normals[i] = hit.Normal.Add(h.points[i].Mul(h.curvature)).Add(h.tilt.Mul(float32(i%2*2 - 1))).Normalize().Mul(h.share).Vec4(h.roughness)
		}
	}
	h.fill(h.depth, depths)
	h.fill(h.normals, normals)
}

func (h *host) input(label string) gpu.Target {
	return h.scope.Target(label, h.frame.Size.X, h.frame.Size.Y, wgpu.TextureFormatRGBA32Float, wgpu.TextureUsageTextureBinding|wgpu.TextureUsageCopyDst)
}

func (h *host) fill(input gpu.Target, texels []mgl32.Vec4) {
	size := h.frame.Size
	require.NoError(h.t, h.gatherer.queue.TryWriteTexture(input.Texture.AsImageCopy(), wgpu.ToBytes(texels),
		&wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(16 * size.X), RowsPerImage: uint32(size.Y)},
		&wgpu.Extent3D{Width: uint32(size.X), Height: uint32(size.Y), DepthOrArrayLayers: 1}))
}

// play draws and gathers some frames, and returns the last one's light.
func (h *host) play(frames int) []light {
	for range frames {
		h.draw()
		gputest.Run(h.t, func(encoder *wgpu.CommandEncoder) error {
			require.NoError(h.t, h.frame.Tracer.Upload(encoder, nil))
			return h.Gather(encoder, nil, h.frame)
		})
		h.frame.Cut = false
	}
	return h.read(h.Entries)
}

func (h *host) read(entries gpu.Resources) []light {
	shared := h.scope.BindGroup("light", h.shared, entries(3))
	own := h.scope.BindGroup("host", h.own, gpu.Entries(0, gpu.Bind(h.depth.View), gpu.Bind(h.normals.View), gpu.Bind(h.lights)))
	require.NoError(h.t, h.scope.Err())
	gputest.Dispatch(h.t, h.pipeline, uint32(h.frame.Size.X), uint32(h.frame.Size.Y), shared, own)
	return gputest.ReadBuffer[light](h.t, h.lights)
}

// square adds one of some half side, which faces a way.
func (h *host) square(material trace.Material, centre, facing mgl32.Vec3, half float32) trace.InstanceID {
	return tracetest.Put(h.scene, tracetest.Square(), material, placed(centre, facing, half))
}

func placed(centre, facing mgl32.Vec3, half float32) mgl32.Mat4 {
	return mgl32.Translate3D(centre.Elem()).Mul4(mgl32.QuatBetweenVectors(mgl32.Vec3{0, 0, 1}, facing).Mat4()).Mul4(mgl32.Scale3D(half, half, half))
}

var up, axes = mgl32.Vec3{0, 1, 0}, []mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

// room adds a closed cube, whose walls overlap and have no thickness, and looks into a corner. The result moves them both.
func (h *host) room(material trace.Material, half float32) (move func(to mgl32.Vec3)) {
	var walls []trace.InstanceID
	for _, axis := range axes {
		walls = append(walls, h.square(material, axis.Mul(-half), axis, 1.1*half))
	}
	h.look(mgl32.Vec3{0.3, 0.2, 0.4}.Mul(half), grey(-half))
	return func(to mgl32.Vec3) {
		for i, axis := range axes {
			require.NoError(h.t, h.scene.Move(walls[i], placed(to.Sub(axis.Mul(half)), axis, 1.1*half)))
		}
		h.look(to.Add(mgl32.Vec3{0.3, 0.2, 0.4}.Mul(half)), to.Add(grey(-half)))
	}
}

func grey(x float32) mgl32.Vec3 { return mgl32.Vec3{x, x, x} }

func paint(albedo, emission float32) trace.Material {
	return trace.Material{Color: grey(albedo).Vec4(1), Emission: grey(emission)}
}

func meanDiffuse(lights []light) (mean float64) {
	for _, l := range lights {
		mean += float64(l.Diffuse[1]) / float64(len(lights))
	}
	return mean
}
