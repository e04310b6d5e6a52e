package instancinggpu

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// overhead looks down on a floor, which fills its picture if it reaches 1 to each side.
var overhead = camera.View{
	ViewFromWorld: mgl32.LookAtV(mgl32.Vec3{0, 2, 0}, mgl32.Vec3{}, mgl32.Vec3{0, 0, -1}),
	ClipFromView:  camera.Orthographic(1, 1, 0, 4, camera.Reversed),
}

// depthView is a scissor of an eye's picture, which is 40 pixels square.
func depthView(eye camera.View, scissor image.Rectangle) DepthView {
	return DepthView{
		ClipFromRelative: eye.ClipFromView.Mul4(eye.ViewFromWorld.Mat3().Mat4()), Origin: eye.Position(),
		Size: image.Pt(40, 40), Scissor: scissor, Pitch: scissor.Dx(),
	}
}

// drawDepths returns the target, in which each eye has the rows of a scissor.
func (r rasterRig) drawDepths(rasteriser *DepthRasteriser, eyes []camera.View, scissor image.Rectangle, kernel RasterRun) []float32 {
	area := scissor.Dx() * scissor.Dy()
	target := gputest.Scope(r.t).Buffer("depths", 4*area*len(eyes), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	var volumes []instancing.View
	var views []DepthView
	for i, eye := range eyes {
		volumes = append(volumes, instancing.View{Frustum: eye.Frustum(), Layers: 1})
		view := depthView(eye, scissor)
		view.View, view.First = i, i*area
		views = append(views, view)
	}
	gputest.Run(r.t, func(encoder *wgpu.CommandEncoder) error {
		require.NoError(r.t, r.culler.Upload(encoder, nil))
		require.NoError(r.t, r.list.Cull(encoder, nil, volumes))
		var runs []RasterRun
		for _, run := range r.list.Runs() {
			runs = append(runs, RasterRun{Run: run, TwoSided: run.Pipeline == 1, Kernel: kernel.Kernel, Groups: kernel.Groups})
		}
		return rasteriser.Draw(encoder, nil, r.list, target, views, runs)
	})
	r.list.Submitted()
	return gputest.ReadBuffer[float32](r.t, target)
}

// discarding returns a kernel with the given instancing_covers, which may use buffers from binding 1 on.
func (r rasterRig) discarding(rasteriser *DepthRasteriser, covers string, buffers ...*wgpu.Buffer) RasterRun {
	scope := gputest.Scope(r.t)
	kinds, resources := []wgpu.BindGroupLayoutEntry{gpu.Storage()}, []wgpu.BindGroupEntry{gpu.Bind(r.culler.Vertices(0))}
	for _, buffer := range buffers {
		kinds, resources = append(kinds, gpu.WritableStorage()), append(resources, gpu.Bind(buffer))
	}
	layout := scope.Layout("positions", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, kinds...))
	run := RasterRun{Kernel: rasteriser.NewKernel(scope, KernelConfig{Discards: true, Groups: []*wgpu.BindGroupLayout{layout}, Source: wgsl.File("kernel", `
		@group(0) @binding(0) var<storage, read> positions: array<array<f32, 3>>;
		fn corner(slot: u32, vertex: u32, origin: vec3f) -> vec4f {
			let p = positions[vertex];
			return vec4f(instancing_position(instancing_get(slot), vec3f(p[0], p[1], p[2]), origin), 1.0);
		}
		fn instancing_corners(slot: u32, vertices: vec3u, origin: vec3f, clip_from_relative: mat4x4f) -> mat3x4f {
			return clip_from_relative * mat3x4f(corner(slot, vertices.x, origin), corner(slot, vertices.y, origin), corner(slot, vertices.z, origin));
		}`+covers)})}
	run.Groups[0] = scope.BindGroup("positions", layout, gpu.Entries(0, resources...))
	require.NoError(r.t, scope.Err())
	return run
}

// checkerboard is a kernel that leaves out every other pixel.
func (r rasterRig) checkerboard(rasteriser *DepthRasteriser) RasterRun {
	return r.discarding(rasteriser, `fn instancing_covers(pixel: vec2u, weights: InstancingWeights) -> bool { return (pixel.x + pixel.y) % 2u == 0u; }`)
}

func TestDepthsOfManyViewsAreThoseOfEachAlone(t *testing.T) {
	r := newRasterRig(t, 5)
	for range 12 { // enough batches that the plan has several chunks
		mesh := r.addMesh(boxMesh(mgl32.Vec3{-6, -6, -6}, r.vector(1).Add(mgl32.Vec3{6, 6, 6})))
		for i := range uint32(6) {
			r.add(instancing.Instance{Mesh: mesh, Pipeline: i % 2, Transform: r.transform(), Layers: 1})
		}
	}
	eyes := make([]camera.View, mostRasterViews+4)
	for i := range eyes {
		eyes[i] = r.camera()
		eyes[i].ClipFromView = camera.Perspective(1, 1, 0.1, float32(math.Inf(1)), camera.Reversed)
	}
	rasteriser, err := r.culler.NewDepthRasteriser()
	require.NoError(t, err)
	scissor := image.Rect(3, 20, 14, 27)
	area := scissor.Dx() * scissor.Dy()
	all := r.drawDepths(rasteriser, eyes, scissor, RasterRun{})
	for _, view := range []int{0, 100, len(eyes) - 1} {
		alone := r.draw(eyes[view], 40, 40)
		for i, depth := range all[view*area:][:area] {
			require.Equal(t, alone[(scissor.Min.Y+i/scissor.Dx())*40+scissor.Min.X+i%scissor.Dx()].depth, depth, "view %d, pixel %d", view, i)
		}
	}

	// A kernel reads a copy of the list, which here is also too short for most views.
	r.list = r.newList()
	r.list.budget.slots, r.list.budget.firstSlots = 60, 60
	drawn := 0
	for i, depth := range r.drawDepths(rasteriser, eyes[:20], scissor, r.checkerboard(rasteriser)) {
		kept := float32((scissor.Min.X + i%area%scissor.Dx() + scissor.Min.Y + i%area/scissor.Dx() + 1) % 2)
		require.Equal(t, kept*all[i], depth, "pixel %d", i)
		drawn += int(flag(depth > 0))
	}
	gputest.Device(t).Poll(true, nil)
	assert.Positive(t, r.list.Stats().Overflowed)
	assert.Greater(t, drawn, 20*area/8)
}

// Each floor adds about as many blocks as there are teams, so the teams come to split once and then twice.
func TestAKernelThatDiscardsFillsAnyNumberOfBlocks(t *testing.T) {
	r := newRasterRig(t, 1)
	rasteriser, err := r.culler.NewDepthRasteriser()
	require.NoError(t, err)
	tile, kernel, whole := r.addMesh(r.sheet(1)), r.checkerboard(rasteriser), image.Rect(0, 0, 40, 40)
	eyes := []camera.View{overhead}
	for floor := range 10 {
		r.add(instancing.Instance{Mesh: tile, Transform: mgl32.HomogRotate3DY(float32(floor)).Mul4(mgl32.HomogRotate3DX(0.3)), Layers: 1})
		want := r.drawDepths(rasteriser, eyes, whole, RasterRun{})
		require.Positive(t, want[20*40+20])
		for i, depth := range r.drawDepths(rasteriser, eyes, whole, kernel) {
			require.Equal(t, float32((i%40+i/40+1)%2)*want[i], depth, "%d floors, pixel %d", floor+1, i)
		}
	}
}

func TestAFragmentRasteriserVisitsHiddenPixelsTooAndEachOnce(t *testing.T) {
	r := newRasterRig(t, 1)
	rasteriser, err := r.culler.NewFragmentRasteriser()
	require.NoError(t, err)
	// The top floor covers 40 pixels square, and those under it 30, 20 and 10.
	sheet := r.addMesh(r.sheet(7))
	for _, size := range []float32{1, 0.75, 0.5, 0.25} {
		r.add(instancing.Instance{Mesh: sheet, Transform: mgl32.Translate3D(0, size, 0).Mul4(mgl32.Scale3D(size, 1, size)), Layers: 1})
	}
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error { return r.culler.Upload(encoder, nil) }) // which makes the vertex buffer
	counts := gputest.Scope(t).Buffer("counts", 4*40*40, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	run := r.discarding(rasteriser, `
		@group(0) @binding(1) var<storage, read_write> counts: array<atomic<u32>>;
		fn instancing_covers(pixel: vec2u, weights: InstancingWeights) -> bool {
			atomicAdd(&counts[pixel.y * 40u + pixel.x], 1u);
			return false;
		}`, counts)
	views := []DepthView{depthView(overhead, image.Rect(0, 0, 40, 40))}
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		require.NoError(t, r.list.Cull(encoder, nil, []instancing.View{{Frustum: overhead.Frustum(), Layers: 1}}))
		run.Run = r.list.Runs()[0]
		assert.ErrorContains(t, rasteriser.Draw(encoder, nil, r.list, counts, views, []RasterRun{run}), "takes none")
		assert.ErrorContains(t, rasteriser.Draw(encoder, nil, r.list, nil, views, []RasterRun{{Run: run.Run}}), "needs a kernel")
		return rasteriser.Draw(encoder, nil, r.list, nil, views, []RasterRun{run})
	})
	r.list.Submitted()
	for i, count := range gputest.ReadBuffer[uint32](t, counts) {
		fromEdge := min(i%40, 39-i%40, i/40, 39-i/40)
		require.Equal(t, uint32(1+fromEdge/5), count, "pixel %d, %d", i%40, i/40)
	}
}
