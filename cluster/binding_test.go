package cluster_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// backEnd is what a host with another binding writes. It has only this package's exports and WebGPU's own calls:
// gputest lends it a device, submits and reads back.
type backEnd struct {
	t      *testing.T
	device *wgpu.Device
}

func (b backEnd) buffer(contents []byte, usage wgpu.BufferUsage) *wgpu.Buffer {
	buffer := b.device.CreateBufferInit(&wgpu.BufferInitDescriptor{Contents: contents, Usage: usage | wgpu.BufferUsageCopySrc | wgpu.BufferUsageCopyDst})
	b.t.Cleanup(buffer.Release)
	return buffer
}

func (b backEnd) zeros(size int) *wgpu.Buffer {
	return b.buffer(make([]byte, size), wgpu.BufferUsageStorage)
}

// compile returns what runs dispatches of a shader, with a buffer for each binding.
func (b backEnd) compile(source wgsl.Source, entryPoints []string, bindings ...wgpu.BufferBindingType) func(*wgpu.CommandEncoder, []cluster.Dispatch, ...*wgpu.Buffer) {
	var entries []wgpu.BindGroupLayoutEntry
	for i, kind := range bindings {
		entries = append(entries, wgpu.BindGroupLayoutEntry{Binding: uint32(i), Visibility: wgpu.ShaderStageCompute, Buffer: wgpu.BufferBindingLayout{Type: kind}})
	}
	module := b.device.CreateShaderModule(&wgpu.ShaderModuleDescriptor{WGSLSource: &wgpu.ShaderSourceWGSL{Code: source.String()}})
	layout, pipelines := b.device.CreateBindGroupLayout(&wgpu.BindGroupLayoutDescriptor{Entries: entries}), map[string]*wgpu.ComputePipeline{}
	for _, name := range entryPoints {
		pipelines[name] = b.device.CreateComputePipeline(&wgpu.ComputePipelineDescriptor{
			Layout:  b.device.CreatePipelineLayout(&wgpu.PipelineLayoutDescriptor{BindGroupLayouts: []*wgpu.BindGroupLayout{layout}}),
			Compute: wgpu.ProgrammableStageDescriptor{Module: module, EntryPoint: name},
		})
	}
	return func(encoder *wgpu.CommandEncoder, dispatches []cluster.Dispatch, buffers ...*wgpu.Buffer) {
		group := wgpu.BindGroupDescriptor{Layout: layout}
		for i, buffer := range buffers {
			group.Entries = append(group.Entries, wgpu.BindGroupEntry{Binding: uint32(i), Buffer: buffer, Size: wgpu.WholeSize})
		}
		pass := encoder.BeginComputePass(nil)
		defer pass.Release()
		pass.SetBindGroup(0, b.device.CreateBindGroup(&group), nil)
		for _, d := range dispatches {
			pass.SetPipeline(pipelines[d.EntryPoint])
			pass.DispatchWorkgroups(d.Workgroups[0], d.Workgroups[1], d.Workgroups[2])
		}
		pass.End()
	}
}

// A point is a pixel and a distance. Its answer has a bit for each element of its cell.
const askCells = `
@group(0) @binding(2) var<storage> points: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> answers: array<vec4u>;
@compute @workgroup_size(1) fn ask(@builtin(global_invocation_id) id: vec3u) {
    var bits = vec4u();
    var it = cluster_begin_lights(cluster_cell(points[id.x].xy, points[id.x].z));
    while cluster_next(&it) {
        bits[it.index / 32u] |= 1u << (it.index % 32u);
    }
    answers[id.x] = bits;
}`

func TestAnotherBindingRunsThePassesFromTheRootPackage(t *testing.T) {
	const side, lights = 128, 128
	const uniform, readOnly, writable = wgpu.BufferBindingTypeUniform, wgpu.BufferBindingTypeReadOnlyStorage, wgpu.BufferBindingTypeStorage
	b, random := backEnd{t, gputest.Device(t)}, rand.New(rand.NewPCG(3, 4))
	fill := b.compile(cluster.PassShader(), cluster.EntryPoints(), uniform, writable, readOnly, writable, writable, writable)
	ask := b.compile(wgsl.Join(cluster.Shader(wgsl.Slot{}), wgsl.File("ask", askCells)), []string{"ask"}, uniform, readOnly, readOnly, writable)

	// The camera's field of view is a right angle.
	frame := cluster.Frame{Camera: camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: camera.Perspective(mgl32.DegToRad(90), 1, 0.1, 100, camera.Ordinary)}, Width: side, Height: side}
	points := make([]mgl32.Vec4, 500)
	for i := range points {
		points[i] = mgl32.Vec4{side * random.Float32(), side * random.Float32(), 2 + 8*random.Float32()}
	}
	world := func(p mgl32.Vec4) mgl32.Vec3 { return mgl32.Vec3{2*p[0]/side - 1, 1 - 2*p[1]/side, -1}.Mul(p[2]) }
	elements := make([]cluster.Element, lights)
	for i := range elements {
		elements[i] = cluster.Point(world(points[i]), 1)
	}
	elements[0] = cluster.Point(mgl32.Vec3{0, 0, 5}, 1) // behind the camera

	planner, err := cluster.NewPlanner(cluster.Config{}, 128<<20)
	require.NoError(t, err)
	stored, tally := b.buffer(cluster.Bytes(elements), wgpu.BufferUsageStorage), b.zeros(cluster.TallyBytes)
	asked, answers := b.buffer(wgpu.ToBytes(points), wgpu.BufferUsageStorage), b.zeros(16*len(points))
	var lists, starts, survivors *wgpu.Buffer
	for _, c := range []struct {
		elements, visible int
		bypass            bool
	}{{10, 9, false}, {lights, lights - 1, false}, {lights, lights, true}, {lights, lights - 1, false}} {
		frame.Elements, frame.Bypass = c.elements, c.bypass
		plan, err := planner.Plan(frame)
		require.NoError(t, err)
		if plan.Sizes != frame.Sizes {
			frame.Sizes, lists, starts, survivors = plan.Sizes, b.zeros(plan.Sizes.Lists), b.zeros(plan.Sizes.Starts), b.zeros(plan.Sizes.Survivors)
		}
		grid := b.buffer(plan.Uniform, wgpu.BufferUsageUniform)
		gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
			if plan.ClearTally {
				encoder.ClearBuffer(tally, 0, tally.GetSize())
			}
			fill(encoder, plan.Dispatches, grid, lists, stored, tally, starts, survivors)
			ask(encoder, []cluster.Dispatch{{EntryPoint: "ask", Workgroups: [3]uint32{uint32(len(points)), 1, 1}}}, grid, lists, asked, answers)
			return nil
		})
		frame.Tally = cluster.TallyOf([cluster.TallyBytes]byte(gputest.ReadBuffer[byte](t, tally)))
		assert.Equal(t, c.visible, frame.Tally.Visible(cluster.PointLight), "%+v", c)

		listed := 0
		for i, answer := range gputest.ReadBuffer[[4]uint32](t, answers) {
			for index, element := range elements[:c.elements] {
				bit := answer[index/32] >> (index % 32) & 1
				require.True(t, bit == 1 || !element.Contains(world(points[i])), "%+v: point %d lacks element %d", c, i, index)
				listed += int(bit)
			}
		}
		if all := len(points) * c.elements; c.bypass {
			assert.Equal(t, all, listed)
		} else {
			assert.Less(t, listed, all/8, "%+v", c)
		}
	}
}

func TestThePlannerNamesBadInput(t *testing.T) {
	_, err := cluster.NewPlanner(cluster.Config{}, 0)
	assert.ErrorContains(t, err, "buffers of 0 bytes are too small")
	planner, err := cluster.NewPlanner(cluster.Config{}, 1<<20)
	require.NoError(t, err)
	for _, count := range []int{-1, 16385} {
		_, err = planner.Plan(cluster.Frame{Elements: count})
		assert.ErrorContains(t, err, "from 0 to 16384")
	}
}
