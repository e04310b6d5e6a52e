package shgpu

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
)

const mirrorText = `
struct Glance {
    origin: vec3f,
    relative: vec3f,
    direction: vec3f,
    roughness: f32,
}

@group(0) @binding(0) var<storage> glances: array<Glance>;
@group(0) @binding(1) var<storage, read_write> answers: array<ShReflection>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let g = glances[id.x];
    var sum: ShReflection;
    for (var i = 0u; i < SH_MAX_REFLECTIONS; i++) {
        sh_reflection_add(&sum, i, g.origin, g.relative, g.direction, g.roughness);
    }
    sh_reflection_finish(&sum, g.direction, g.roughness);
    answers[id.x] = sum;
}`

type glance struct {
	origin    mgl32.Vec3
	_         float32
	relative  mgl32.Vec3
	_         float32
	direction mgl32.Vec3
	roughness float32
}

type reflected struct {
	sharp   mgl32.Vec3
	_       float32
	broad   mgl32.Vec3
	covered float32
	_       [4]float32
}

// mirror is a renderer that does nothing but read its reflection probes.
type mirror struct {
	*Reflections
	t        testing.TB
	sky      *Sky
	scope    *gpu.Scope
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline
}

func newMirror(t testing.TB, cubeSize int, probes ...sh.ReflectionProbe) *mirror {
	m := &mirror{t: t, scope: gputest.Scope(t)}
	var err error
	m.Reflections, err = NewReflections(gputest.Device(t), sh.ReflectionConfig{CubeSize: cubeSize})
	require.NoError(t, err)
	t.Cleanup(m.Release)
	m.sky, err = NewSky(gputest.Device(t), sh.SkyConfig{CubeSize: sh.MinCubeSize})
	require.NoError(t, err)
	t.Cleanup(m.sky.Release)
	_, err = m.Set(probes)
	require.NoError(t, err)

	const compute, skyBinding = wgpu.ShaderStageCompute, 2 + sh.ReflectionBindings
	entries := append(gpu.LayoutEntries(0, compute, gpu.Storage(), gpu.WritableStorage()), ReflectionLayoutEntries(2, compute)...)
	m.layout = m.scope.Layout("mirror", append(entries, SkyLayoutEntries(skyBinding, compute)...))
	source := wgsl.Join(sh.ReflectionShader(wgsl.Slot{Binding: 2}), sh.SkyShader(wgsl.Slot{Binding: skyBinding}), wgsl.File("mirror.wgsl", mirrorText))
	m.pipeline = m.scope.ComputePipeline(m.scope.Shader("mirror", source), "main", m.layout)
	require.NoError(t, m.scope.Err())
	return m
}

func (m *mirror) setSky(p sh.Panorama) {
	gputest.Run(m.t, func(encoder *wgpu.CommandEncoder) error { return m.sky.Set(encoder, nil, p) })
}

// photograph paints what a probe's six cameras see, as a host would draw it.
func (m *mirror) photograph(index, side int, seen func(direction mgl32.Vec3) mgl32.Vec4) gpu.Target {
	pixels := make([]mgl32.Vec4, cubeFaces*side*side)
	for face := range cubeFaces {
		eye := m.Probes()[index].Camera(face, camera.Reversed)
		for i := range side * side {
			x, y := i%side, i/side
			ray := eye.Unproject(float32(2*x+1)/float32(side)-1, 1-float32(2*y+1)/float32(side), 1)
			pixels[(y*cubeFaces+face)*side+x] = seen(eye.ViewFromWorld.Mat3().Transpose().Mul3x1(ray.Normalize()))
		}
	}
	texture := floatTexture(m.t, m.scope, cubeFaces*side, side, pixels)
	return gpu.Target{Texture: texture, View: m.scope.View(texture, wgpu.TextureViewDescriptor{})}
}

func floatTexture(t testing.TB, scope *gpu.Scope, width, height int, pixels []mgl32.Vec4) *wgpu.Texture {
	size := wgpu.Extent3D{Width: uint32(width), Height: uint32(height), DepthOrArrayLayers: uint32(len(pixels) / (width * height))}
	texture := scope.Texture(wgpu.TextureDescriptor{
		Label: "faces", Size: size, Format: wgpu.TextureFormatRGBA32Float, Usage: wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopyDst,
	})
	require.NoError(t, scope.Err())
	queue := scope.Device().GetQueue()
	defer queue.Release()
	require.NoError(t, queue.TryWriteTexture(texture.AsImageCopy(), wgpu.ToBytes(pixels),
		&wgpu.TexelCopyBufferLayout{BytesPerRow: 16 * size.Width, RowsPerImage: size.Height}, &size))
	return texture
}

func (m *mirror) fill(index int, seen func(direction mgl32.Vec3) mgl32.Vec4) {
	faces := m.photograph(index, m.CubeSize(), seen)
	gputest.Run(m.t, func(encoder *wgpu.CommandEncoder) error { return m.Filter(encoder, nil, index, faces) })
}

func everywhere(radiance mgl32.Vec3) func(mgl32.Vec3) mgl32.Vec4 {
	return func(mgl32.Vec3) mgl32.Vec4 { return radiance.Vec4(1) }
}

func (m *mirror) read(glances ...glance) []reflected {
	answers := m.scope.Buffer("answers", len(glances)*len(gpu.Bytes(&reflected{})), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	entries := gpu.Entries(0, gpu.Bind(m.scope.BufferWith("glances", wgpu.ToBytes(glances), wgpu.BufferUsageStorage)), gpu.Bind(answers))
	entries = append(append(entries, m.Entries(2)...), m.sky.Entries(2+sh.ReflectionBindings)...)
	group := m.scope.BindGroup("mirror", m.layout, entries)
	require.NoError(m.t, m.scope.Err())
	gputest.Run(m.t, func(encoder *wgpu.CommandEncoder) error {
		dispatch(encoder, m.pipeline, group, uint32(len(glances)))
		return nil
	})
	return gputest.ReadBuffer[reflected](m.t, answers)
}

// around looks in each direction from one point.
func around(point mgl32.Vec3, directions []mgl32.Vec3, roughness float32) (glances []glance) {
	for _, d := range directions {
		glances = append(glances, glance{relative: point, direction: d, roughness: roughness})
	}
	return glances
}

func cubeProbe(side, fade float32) sh.ReflectionProbe {
	return sh.ReflectionProbe{Box: sh.Box{Size: white.Mul(side)}, Fade: fade}
}
