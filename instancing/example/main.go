// Example draws a town of boxes with instancing, and writes instancing.png. The left half is what a
// camera sees. The right half draws that camera's list from above, which shows what was culled:
// all that is out of view, or behind other houses.
package main

import (
	_ "embed"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/demo"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

const side = 600 // of each half, in pixels

//go:embed town.wgsl
var townShader string

// eye is struct Eye in WGSL.
type eye struct {
	clipFromOffset mgl32.Mat4
	position       mgl32.Vec3
	_              float32
}

func main() {
	demo.Main("instancing.png", func(scope *gpu.Scope) *image.RGBA {
		scene := newTown()
		picture, stats := render(scope, scene)
		fmt.Printf("drew %d of %d instances\n", stats.Drawn, scene.Len())
		return picture
	})
}

func render(scope *gpu.Scope, scene *instancing.Scene) (*image.RGBA, instancinggpu.Stats) {
	culler := demo.Must(instancinggpu.New(scope.Device(), scene))
	defer culler.Release()
	list := demo.Must(culler.NewList())
	list.Chooser = culler.NewChooser()

	street := camera.View{
		ViewFromWorld: mgl32.LookAtV(mgl32.Vec3{-60, 16, 70}, mgl32.Vec3{-25, 1, 25}, mgl32.Vec3{0, 1, 0}),
		ClipFromView:  camera.Perspective(0.9, 1, 0.5, 170, camera.Reversed),
	}
	above := camera.View{
		ViewFromWorld: mgl32.LookAtV(mgl32.Vec3{0, 60, 0}, mgl32.Vec3{}, mgl32.Vec3{0, 0, -1}),
		ClipFromView:  camera.Orthographic(townReach, townReach, 0, 100, camera.Reversed),
	}
	const format = wgpu.TextureFormatRGBA8UnormSrgb
	size, sky := image.Pt(2*side, side), wgpu.Color{R: 0.55, G: 0.68, B: 0.85, A: 1}
	picture := demo.Pass{Color: demo.Target(scope, size, format), Depth: demo.Target(scope, size, demo.DepthFormat), Background: sky}
	group := scope.Compose("town", gpu.OwnPart(wgpu.ShaderStageVertex, gpu.Uniform()), instancinggpu.Part(wgpu.ShaderStageVertex))
	town := demo.Pipeline{
		Shader: scope.Shader("town", group.Shader(0, wgsl.File("town.wgsl", townShader))), Vertex: "vertex", Fragment: "fragment",
		Attributes: []wgpu.VertexFormat{wgpu.VertexFormatFloat32x3, wgpu.VertexFormatFloat32x3}, Depth: demo.Depth(wgpu.CompareFunctionGreater), Color: format,
	}
	pipelines := map[bool]*wgpu.RenderPipeline{} // by Run.Mirrored
	for mirrored, front := range map[bool]wgpu.FrontFace{false: wgpu.FrontFaceCCW, true: wgpu.FrontFaceCW} {
		town.Primitive = wgpu.PrimitiveState{FrontFace: front, CullMode: wgpu.CullModeBack}
		pipelines[mirrored] = town.Create(scope, group.Layout)
	}

	// draw shows one phase of the list through each camera, side by side. The first pass clears the picture.
	draw := func(encoder *wgpu.CommandEncoder, phase int) {
		for i, c := range []camera.View{street, above} {
			picture.Keep = phase == instancinggpu.Late || i > 0
			own := gpu.OwnEntries(demo.Uniform(scope, eye{clipFromOffset: c.ClipFromRelative(), position: c.Position()}))
			picture.Record(encoder, pipelines[false], func(pass *wgpu.RenderPassEncoder) {
				gpu.SetViewport(pass, image.Rect(i*side, 0, (i+1)*side, side))
				culler.BindGeometry(pass, 0)
				for _, run := range list.Runs() {
					pass.SetPipeline(pipelines[run.Mirrored])
					list.Draw(pass, phase, run)
				}
			}, demo.Must(group.Bind(own, list.Entries)))
		}
	}
	// The first frame draws all of the frustum, and learns what is hidden.
	for range 2 {
		demo.Submit(scope, func(encoder *wgpu.CommandEncoder) {
			demo.Check(culler.Upload(encoder, nil), list.Chooser.Choose(encoder, nil, instancing.GaugeOf(street)))
			view := instancing.View{Frustum: street.Frustum(), Layers: 1}
			demo.Check(list.CullEarly(encoder, nil, view, instancinggpu.Occlusion{Camera: street, Width: side, Height: side}))
			draw(encoder, instancinggpu.Early)
			demo.Check(list.CullLate(encoder, nil, picture.Depth.View))
			draw(encoder, instancinggpu.Late)
		})
		list.Submitted()
	}
	return demo.Read(scope, picture.Color), list.Stats()
}
