package shgpu

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/internal/equirect"
)

const readerText = `
@group(0) @binding(0) var<storage> queries: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> answers: array<array<vec3f, 3>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&queries) {
        let q = queries[id.x];
        answers[id.x] = array(sh_sky_background(q.xyz), sh_sky_irradiance(q.xyz), sh_sky_specular(q.xyz, q.w));
    }
}`

type reading struct {
	background mgl32.Vec3
	_          float32
	irradiance mgl32.Vec3
	_          float32
	specular   mgl32.Vec3
	_          float32
}

// host is a renderer that does nothing but read its sky.
type host struct {
	*Sky
	t        testing.TB
	scope    *gpu.Scope
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline
}

func newHost(t testing.TB, config sh.SkyConfig) *host {
	sky, err := NewSky(gputest.Device(t), config)
	require.NoError(t, err)
	t.Cleanup(sky.Release)
	h := &host{Sky: sky, t: t, scope: gputest.Scope(t)}
	own := gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage(), gpu.WritableStorage())
	h.layout = h.scope.Layout("reader", append(own, SkyLayoutEntries(2, wgpu.ShaderStageCompute)...))
	source := wgsl.Join(sh.SkyShader(wgsl.Slot{Binding: 2}), wgsl.File("reader.wgsl", readerText))
	h.pipeline = h.scope.ComputePipeline(h.scope.Shader("reader", source), "main", h.layout)
	require.NoError(t, h.scope.Err())
	return h
}

func (h *host) set(p sh.Panorama) {
	gputest.Run(h.t, func(encoder *wgpu.CommandEncoder) error { return h.Set(encoder, nil, p) })
}

func (h *host) record(encoder *wgpu.CommandEncoder, directions []mgl32.Vec3, roughness float64) *wgpu.Buffer {
	queries := make([]mgl32.Vec4, len(directions))
	for i, d := range directions {
		queries[i] = d.Vec4(float32(roughness))
	}
	answers := h.scope.Buffer("answers", len(queries)*len(gpu.Bytes(&reading{})), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	own := gpu.Entries(0, gpu.Bind(h.scope.BufferWith("queries", wgpu.ToBytes(queries), wgpu.BufferUsageStorage)), gpu.Bind(answers))
	group := h.scope.BindGroup("reader", h.layout, append(own, h.Entries(2)...))
	require.NoError(h.t, h.scope.Err())
	dispatch(encoder, h.pipeline, group, gpu.Workgroups(len(queries), 64))
	return answers
}

func dispatch(encoder *wgpu.CommandEncoder, pipeline *wgpu.ComputePipeline, group *wgpu.BindGroup, workgroups uint32) {
	pass := encoder.BeginComputePass(nil)
	pass.SetPipeline(pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.DispatchWorkgroups(workgroups, 1, 1)
	gpu.End(pass)
}

func (h *host) read(directions []mgl32.Vec3, roughness float64) []reading {
	var answers *wgpu.Buffer
	gputest.Run(h.t, func(encoder *wgpu.CommandEncoder) error {
		answers = h.record(encoder, directions, roughness)
		return nil
	})
	return gputest.ReadBuffer[reading](h.t, answers)
}

func gridOf(p sh.Panorama) equirect.Grid { return equirect.Grid{Width: p.Width, Height: p.Height} }

func paint(width, height int, radiance func(direction mgl32.Vec3) mgl32.Vec3) sh.Panorama {
	p := sh.Panorama{Width: width, Height: height}
	for i := range width * height {
		p.Pixels = append(p.Pixels, radiance(gridOf(p).Direction(i%width, i/width)))
	}
	return p
}

func flat(width, height int, radiance mgl32.Vec3) sh.Panorama {
	return paint(width, height, func(mgl32.Vec3) mgl32.Vec3 { return radiance })
}

// addSun brightens one pixel by so many lux, and returns its direction.
func addSun(p sh.Panorama, x, y int, lux mgl32.Vec3) mgl32.Vec3 {
	p.Pixels[y*p.Width+x] = p.Pixels[y*p.Width+x].Add(lux.Mul(float32(1 / gridOf(p).SolidAngle(y))))
	return gridOf(p).Direction(x, y)
}

// spread returns directions that cover the sphere evenly.
func spread(count int) []mgl32.Vec3 {
	directions := make([]mgl32.Vec3, count)
	for i := range directions {
		y := 1 - (2*float64(i)+1)/float64(count)
		x, z := math.Sincos(2 * math.Pi * math.Phi * float64(i))
		radius := math.Sqrt(1 - y*y)
		directions[i] = narrow(mgl64.Vec3{radius * x, y, radius * z})
	}
	return directions
}

// ring returns directions at an angle from an axis.
func ring(axis mgl32.Vec3, angle float64, count int) []mgl32.Vec3 {
	first := mgl32.QuatRotate(float32(angle), axis.Cross(mgl32.Vec3{0.3, 0.1, 0.9}).Normalize()).Rotate(axis)
	directions := make([]mgl32.Vec3, count)
	for i := range directions {
		directions[i] = mgl32.QuatRotate(2*math.Pi*float32(i)/float32(count), axis).Rotate(first)
	}
	return directions
}

// lobeWeight is GGX's D times the cosine, for light at that cosine from the normal and the viewer.
// It integrates to 1.
func lobeWeight(cosine, roughness float64) float64 {
	a2 := math.Pow(roughness, 4)
	if a2 > 0.999 {
		return max(cosine, 0) / math.Pi
	}
	k := (a2 - 1) / 2
	integral := 2 * math.Pi * (math.Log(a2/(1+k)) - k/a2) / (k * k)
	return max(cosine, 0) / math.Pow(1+k+k*cosine, 2) / integral
}

// prefiltered is the reference: it weighs every pixel for each direction.
func prefiltered(p sh.Panorama, directions []mgl32.Vec3, roughness float64) []mgl32.Vec3 {
	sums := make([]mgl64.Vec3, len(directions))
	for i, pixel := range p.Pixels {
		from, energy := gridOf(p).Direction(i%p.Width, i/p.Width), widen(pixel).Mul(gridOf(p).SolidAngle(i/p.Width))
		for j, d := range directions {
			if cosine := float64(d.Dot(from)); cosine > 0 {
				sums[j] = sums[j].Add(energy.Mul(lobeWeight(cosine, roughness)))
			}
		}
	}
	means := make([]mgl32.Vec3, len(sums))
	for i, sum := range sums {
		means[i] = narrow(sum)
	}
	return means
}

// near checks each channel to within a fraction of its own value.
func near(t testing.TB, want, got mgl32.Vec3, tolerance float64, context ...any) {
	t.Helper()
	for c := range want {
		require.InDelta(t, want[c], got[c], tolerance*float64(want[c]), context...)
	}
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
