package gpu_test

import (
	"fmt"
	"log"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// A compute pass doubles four numbers.
func ExampleScope() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	scope := gpu.NewScope(device)
	defer scope.Release()
	numbers := scope.BufferWith("numbers", wgpu.ToBytes([]uint32{1, 2, 3, 4}), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	layout := scope.Layout("double", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.WritableStorage()))
	group := scope.BindGroup("double", layout, gpu.Entries(0, gpu.Bind(numbers)))
	pipeline := scope.ComputePipeline(scope.Shader("double", wgsl.File("double.wgsl", `
		@group(0) @binding(0) var<storage, read_write> numbers: array<u32>;
		@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) { numbers[i] *= 2u; }`)), "main", layout)
	check(scope.Err()) // once, for all five

	check(gpu.Submit(device, "double", func(encoder *wgpu.CommandEncoder) error {
		pass := encoder.BeginComputePass(nil)
		defer gpu.End(pass)
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, group, nil)
		pass.DispatchWorkgroups(1, 1, 1)
		return nil
	}))
	fmt.Println(gpu.ReadBuffer[uint32](device, numbers))
	// Output: [2 4 6 8] <nil>
}

// A value comes back from the GPU with no wait in the frame.
func ExampleFeedback() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	scope := gpu.NewScope(device)
	defer scope.Release()
	counter := scope.BufferWith("counter", wgpu.ToBytes([]uint32{42}), wgpu.BufferUsageCopySrc)
	feedback := gpu.NewFeedback[uint32](scope, "counter")
	check(scope.Err())

	check(gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error {
		feedback.Record(encoder, counter, 0)
		return nil
	}))
	feedback.Submitted()
	gpu.Wait(device) // in place of a few more frames
	value, _ := feedback.Latest()
	fmt.Println(value)
	// Output: 42
}

func ExampleTimer() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	timer, err := gpu.NewTimer(device)
	check(err)
	defer timer.Release()

	check(gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error {
		gpu.End(timer.Compute(encoder, "cull"))
		gpu.End(timer.Compute(encoder, "light"))
		timer.Resolve(encoder)
		return nil
	}))
	timer.Submitted()
	gpu.Wait(device) // in place of a few more frames
	for _, pass := range timer.Latest() {
		fmt.Println(pass.Name)
	}
	// Output:
	// cull
	// light
}

// The bind group is remade only when one of its resources is.
func ExampleGroup() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	scope := gpu.NewScope(device)
	defer scope.Release()
	layout := scope.Layout("list", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage()))
	small, large := scope.Buffer("list", 16, wgpu.BufferUsageStorage), scope.Buffer("list", 64, wgpu.BufferUsageStorage)
	check(scope.Err())

	var cached gpu.Group
	defer cached.Release()
	var last *wgpu.BindGroup
	for _, list := range []*wgpu.Buffer{small, small, large} {
		group, err := cached.Get(device, "list", layout, gpu.Entries(0, gpu.Bind(list)))
		check(err)
		fmt.Println("remade:", group != last)
		last = group
	}
	// Output:
	// remade: true
	// remade: false
	// remade: true
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
