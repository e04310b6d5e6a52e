// Example lights a ring of blocks with a lantern and the moon, and writes shadowatlas.png.
package main

import (
	_ "embed"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/demo"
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
	demo.Main("shadowatlas.png", func(scope *gpu.Scope) *image.RGBA { return render(scope, image.Pt(960, 540)) })
}

func render(scope *gpu.Scope, size image.Point) *image.RGBA {
	planner := demo.Must(shadowatlas.NewPlanner(shadowatlas.Config{Size: 4096, MaxTile: 2048}))
	atlas := demo.Must(shadowatlasgpu.New(scope.Device(), planner))
	defer atlas.Release()
	view := demo.Must(atlas.NewView())

	const stages, format = wgpu.ShaderStageVertex | wgpu.ShaderStageFragment, wgpu.TextureFormatRGBA8UnormSrgb
	group, ring := scope.Compose("ring", gpu.OwnPart(stages, gpu.Uniform()), shadowatlasgpu.Part(stages)), wgsl.File("ring.wgsl", ringShader)
	// The casters' pipeline has a group 0 of its own, which the atlas sets.
	shader := scope.Shader("ring", group.Shader(0, shadowatlas.CasterShader(0), wgsl.Const("BLOCKS", uint32(blocks)), ring))
	strip := wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleStrip}
	casters := demo.Pipeline{Shader: shader, Vertex: "caster", Primitive: strip, Depth: shadowatlasgpu.DepthState()}.Create(scope, atlas.CasterLayout())
	shaded := demo.Pipeline{Shader: shader, Vertex: "vertex", Fragment: "fragment", Primitive: strip, Depth: demo.Depth(wgpu.CompareFunctionGreater), Color: format}.Create(scope, group.Layout)

	eye := camera.View{
		ViewFromWorld: mgl32.LookAtV(mgl32.Vec3{2, 7, 10}, mgl32.Vec3{0, 0, 0.8}, mgl32.Vec3{0, 1, 0}),
		ClipFromView:  camera.Perspective(0.7, float32(size.X)/float32(size.Y), 0.1, 60, camera.Reversed),
	}
	s := scene{ClipFromWorld: eye.ClipFromWorld(), Lamp: mgl32.Vec3{0, 1.2, 0}, ToSun: mgl32.Vec3{-1, 0.7, 0.3}.Normalize()}
	planner.SetLamp(0, shadowatlas.Lamp{Position: s.Lamp, Intensity: 14})
	planner.SetSun(0, s.ToSun.Mul(-1))
	plan := planner.Plan(shadowatlas.Frame{
		Views: []shadowatlas.View{{Camera: eye, Height: size.Y}},
		Scene: aabb.Box{Min: mgl32.Vec3{-20, -1, -20}, Max: mgl32.Vec3{20, 2, 20}},
	})
	s.Word = planner.Word(0)

	picture := demo.Pass{Color: demo.Target(scope, size, format), Depth: demo.Target(scope, size, demo.DepthFormat), Background: wgpu.ColorBlack}
	draw := func(pass *wgpu.RenderPassEncoder) { pass.Draw(cubeCorners, blocks, 0, 0) }
	demo.Submit(scope, func(encoder *wgpu.CommandEncoder) {
		demo.Check(view.Set(plan.Suns[0]), atlas.Record(encoder, nil, plan, shadowatlasgpu.Host{Draw: func(pass *wgpu.RenderPassEncoder, _ int) error {
			pass.SetPipeline(casters)
			draw(pass) // all are still; a larger scene would cull by the draw's Frustum
			return nil
		}}))
		picture.Record(encoder, shaded, draw, demo.Must(group.Bind(gpu.OwnEntries(demo.Uniform(scope, s)), view.Entries)))
	})
	return demo.Read(scope, picture.Color)
}
