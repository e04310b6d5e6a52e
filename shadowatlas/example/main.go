// Example lights a ring of blocks with a lantern and the moon, and writes shadowatlas.png.
package main

import (
	_ "embed"
	"errors"
	"flag"
	"image"
	"log"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gpuimage"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

//go:embed ring.wgsl
var ringShader string

const blocks, cubeCorners = 25, 14

// scene is struct Scene in WGSL.
type scene struct {
	ClipFromWorld mgl32.Mat4
	Lamp          mgl32.Vec3
	Word          shadowatlas.Word
	ToSun         mgl32.Vec3
	_             float32
}

func main() {
	path := flag.String("o", "shadowatlas.png", "the picture to write")
	flag.Parse()
	err := gpuimage.SavePNG(*path, func(device *wgpu.Device) (*image.RGBA, error) { return render(device, 960, 540) })
	if err != nil {
		log.Fatal(err)
	}
}

func render(device *wgpu.Device, width, height int) (*image.RGBA, error) {
	scope := gpu.NewScope(device)
	defer scope.Release()
	planner, err := shadowatlas.NewPlanner(shadowatlas.Config{Size: 4096, MaxTile: 2048})
	if err != nil {
		return nil, err
	}
	atlas, err := shadowatlasgpu.New(device, planner)
	if err != nil {
		return nil, err
	}
	scope.Adopt(atlas)
	view, err := atlas.NewView()
	if err != nil {
		return nil, err
	}
	scope.Adopt(view)

	eye := camera.View{
		ViewFromWorld: mgl32.LookAtV(mgl32.Vec3{2, 7, 10}, mgl32.Vec3{0, 0, 0.8}, mgl32.Vec3{0, 1, 0}),
		ClipFromView:  camera.Perspective(0.7, float32(width)/float32(height), 0.1, 60, camera.Reversed),
	}
	s := scene{ClipFromWorld: eye.ClipFromWorld(), Lamp: mgl32.Vec3{0, 1.2, 0}, ToSun: mgl32.Vec3{-1, 0.7, 0.3}.Normalize()}
	planner.SetLamp(0, shadowatlas.Lamp{Position: s.Lamp, Intensity: 14})
	planner.SetSun(0, s.ToSun.Mul(-1))
	plan := planner.Plan(shadowatlas.Frame{
		Views: []shadowatlas.View{{Camera: eye, Height: height}},
		Scene: aabb.Box{Min: mgl32.Vec3{-20, -1, -20}, Max: mgl32.Vec3{20, 2, 20}},
	})
	s.Word = planner.Word(0)

	shader := scope.Shader("ring", wgsl.Join(
		shadowatlas.Shader(wgsl.Slot{Binding: 1}), shadowatlas.CasterShader(1), wgsl.Const("BLOCKS", uint32(blocks)), wgsl.File("ring.wgsl", ringShader)))
	strip, none := wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleStrip}, scope.Layout("none", nil)
	casters := scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
		Vertex: wgpu.VertexState{Module: shader, EntryPoint: "caster"}, Primitive: strip, DepthStencil: shadowatlasgpu.DepthState(),
	}, none, atlas.CasterLayout())
	empty := scope.BindGroup("none", none, nil)
	colour := scope.Target("colour", width, height, wgpu.TextureFormatRGBA8UnormSrgb, wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageCopySrc)
	if err := errors.Join(scope.Err(), view.Set(plan.Suns[0])); err != nil {
		return nil, err
	}
	err = gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error {
		err := atlas.Record(encoder, nil, plan, shadowatlasgpu.Host{Group: 1, Draw: func(pass *wgpu.RenderPassEncoder, _ int) error {
			pass.SetPipeline(casters)
			pass.SetBindGroup(0, empty, nil)
			pass.Draw(cubeCorners, blocks, 0, 0) // all are still; a larger scene would cull by the draw's Frustum
			return nil
		}})
		if err != nil {
			return err
		}
		return shade(scope, encoder, shader, &s, view, colour)
	})
	if err != nil {
		return nil, err
	}
	return gpuimage.Read(device, colour.Texture)
}

func shade(scope *gpu.Scope, encoder *wgpu.CommandEncoder, shader *wgpu.ShaderModule, s *scene, view *shadowatlasgpu.View, colour gpu.Target) error {
	const stages = wgpu.ShaderStageVertex | wgpu.ShaderStageFragment
	layout := scope.Layout("scene", slices.Concat(gpu.LayoutEntries(0, stages, gpu.Uniform()), shadowatlasgpu.LayoutEntries(1, stages)))
	group := scope.BindGroup("scene", layout,
		slices.Concat(gpu.Entries(0, gpu.Bind(scope.BufferWith("scene", gpu.Bytes(s), wgpu.BufferUsageUniform))), view.Entries(1)))
	depth := scope.Target("depth", int(colour.Texture.GetWidth()), int(colour.Texture.GetHeight()), wgpu.TextureFormatDepth32Float, wgpu.TextureUsageRenderAttachment)
	pipeline := scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
		Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
		Primitive:    wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleStrip},
		DepthStencil: &wgpu.DepthStencilState{Format: wgpu.TextureFormatDepth32Float, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionGreater},
		Fragment: &wgpu.FragmentState{
			Module: shader, EntryPoint: "fragment", Targets: []wgpu.ColorTargetState{{Format: wgpu.TextureFormatRGBA8UnormSrgb, WriteMask: wgpu.ColorWriteMaskAll}},
		},
	}, layout)
	if err := scope.Err(); err != nil {
		return err
	}
	pass := encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{
		ColorAttachments:       []wgpu.RenderPassColorAttachment{{View: colour.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore, ClearValue: wgpu.ColorBlack}},
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: depth.View, DepthLoadOp: wgpu.LoadOpClear, DepthStoreOp: wgpu.StoreOpStore},
	})
	defer gpu.End(pass)
	pass.SetPipeline(pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.Draw(cubeCorners, blocks, 0, 0)
	return nil
}
