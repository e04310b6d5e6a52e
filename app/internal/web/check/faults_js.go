package main

import (
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// faults makes mistakes that the binding alone would miss, and returns the error of each.
func faults() (map[string]string, error) {
	context, err := gpu.Open(gpu.Config{})
	if err != nil {
		return nil, err
	}
	defer context.Release()
	told, scope := map[string]string{}, gpu.NewScope(context.Device)
	note := func(name string) {
		told[name] = fmt.Sprint(scope.Err())
		scope.Release()
	}
	sound := wgsl.File("sound.wgsl", "@group(0) @binding(0) var<storage, read_write> x: u32;\n@compute @workgroup_size(1) fn run() { x = 1; }")
	scope.Shader("effect", wgsl.Join(sound, wgsl.File("broken.wgsl", "fn f() {\n  let a = missing;\n}")))
	note("shader")
	scope.ComputePipeline(scope.Shader("sound", sound), "run")
	note("pipeline")
	if gpu.HasFeature(context.Device, wgpu.FeatureNameTextureCompressionBC) { // no mistake, but the binding misspells it
		scope.Target("BC7", 4, 4, wgpu.TextureFormatBC7RGBAUnormSrgb, wgpu.TextureUsageTextureBinding).Texture.GetFormat()
	}
	note("compressed")
	_, err = gpu.ReadBuffer[uint32](context.Device, scope.Buffer("unreadable", 4, wgpu.BufferUsageStorage))
	told["copy"] = fmt.Sprint(err)
	return told, nil
}
