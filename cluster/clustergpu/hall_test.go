package clustergpu_test

import (
	_ "embed"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed testdata/hall.wgsl
var hallText string

type hallUniform struct {
	WorldFromView mgl32.Mat4
	Low           mgl32.Vec3
	TanX          float32
	High          mgl32.Vec3
	TanY          float32
	Size          [2]uint32
	_             [2]uint32
}

type hallPixel struct {
	Lux              float32
	Listed, Reaching uint32
}

// hall is a room of 96 x 8 x 96 m, filled evenly with point lights and seen from near one wall.
type hall struct {
	shot
	view                    *clustergpu.View
	scope                   *gpu.Scope
	layout                  *wgpu.BindGroupLayout
	pipeline                *wgpu.ComputePipeline
	uniform, lights, pixels *wgpu.Buffer
}

func newHall(t testing.TB, config cluster.Config, count int, radius float32, width, height int) *hall {
	h := &hall{shot: shot{width: width, height: height}, scope: gputest.Scope(t)}
	h.ViewFromWorld = mgl32.LookAt(1, 4.5, 41, -8, 0.5, 0, 0, 1, 0)
	h.ClipFromView = camera.Perspective(math.Pi/3, float32(width)/float32(height), 0.5, 120, camera.Reversed)
	r, lights, elements := seeded(1), make([]mgl32.Vec4, count), make([]cluster.Element, count)
	for i := range lights {
		lights[i] = mgl32.Vec4{r.between(-48, 48), r.between(0, 8), r.between(-48, 48), radius}
		elements[i] = cluster.Point(lights[i].Vec3(), radius)
	}
	c := newClusterer(t, config)
	replace(t, c, elements...)
	h.view = newView(t, c)

	h.uniform = h.scope.BufferWith("hall", gpu.Bytes(&hallUniform{
		WorldFromView: h.ViewFromWorld.Inv(), Low: mgl32.Vec3{-48, 0, -48}, High: mgl32.Vec3{48, 8, 48},
		TanX: 1 / h.ClipFromView[0], TanY: 1 / h.ClipFromView[5], Size: [2]uint32{uint32(width), uint32(height)},
	}), wgpu.BufferUsageUniform)
	h.lights = h.scope.BufferWith("lights", wgpu.ToBytes(lights), wgpu.BufferUsageStorage)
	h.pixels = h.scope.Buffer("pixels", width*height*len(gpu.Bytes(&hallPixel{})), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	h.layout = h.scope.Layout("hall", slices.Concat(
		gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Uniform(), gpu.Storage(), gpu.WritableStorage()),
		clustergpu.LayoutEntries(3, wgpu.ShaderStageCompute)))
	source := wgsl.Join(cluster.Shader(wgsl.Slot{Binding: 3}), wgsl.File("hall.wgsl", hallText))
	h.pipeline = h.scope.ComputePipeline(h.scope.Shader("hall", source), "shade", h.layout)
	require.NoError(t, h.scope.Err())
	return h
}

func (h *hall) record(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
	if err := h.view.Fill(encoder, timer, h.View, h.width, h.height); err != nil {
		return err
	}
	frame := gpu.NewScope(h.scope.Device())
	defer frame.Release()
	group := frame.BindGroup("hall", h.layout,
		slices.Concat(gpu.Entries(0, gpu.Bind(h.uniform), gpu.Bind(h.lights), gpu.Bind(h.pixels)), h.view.Entries(3)))
	pass := timer.Compute(encoder, "iterate")
	defer gpu.End(pass)
	pass.SetPipeline(h.pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.DispatchWorkgroups(gpu.Workgroups(h.width, 8), gpu.Workgroups(h.height, 8), 1)
	return frame.Err()
}

// render returns the picture, and how many lights a pixel lists and is reached by on average.
func (h *hall) render(t testing.TB) (lux []float32, listed, reaching float64) {
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error { return h.record(encoder, nil) })
	h.view.Submitted()
	for _, pixel := range gputest.ReadBuffer[hallPixel](t, h.pixels) {
		lux, listed, reaching = append(lux, pixel.Lux), listed+float64(pixel.Listed), reaching+float64(pixel.Reaching)
	}
	return lux, listed / float64(len(lux)), reaching / float64(len(lux))
}

func TestEveryPathSumsToTheSameBits(t *testing.T) {
	h := newHall(t, cluster.Config{}, 2000, 6, 160, 90)
	clustered, listed, reaching := h.render(t)
	require.False(t, h.view.Stats().Overflowed)
	require.Greater(t, reaching, 10.0)
	again, _, _ := h.render(t)
	require.Equal(t, clustered, again)

	h.view.Bypass = true
	bypassed, all, _ := h.render(t)
	require.Equal(t, 2000.0, all)
	require.Equal(t, clustered, bypassed)

	for _, bytes := range []int{1, 60_000} { // room for no block, and for some
		h := newHall(t, cluster.Config{MaxListBytes: bytes}, 2000, 6, 160, 90)
		short, slowly, _ := h.render(t)
		require.True(t, h.view.Stats().Overflowed)
		require.Greater(t, slowly, listed)
		require.Equal(t, clustered, short)
	}
}
