// Example plays a bonfire whose smoke is lit and casts a shadow, and writes the picture.
//
//	go run ./example [-o FILE.png]
package main

import (
	"embed"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/demo"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
)

//go:embed *.wgsl
var shaders embed.FS

// scene is struct Scene in WGSL.
type scene struct {
	SunFromWorld, RayFromClip mgl32.Mat4
	Eye                       mgl32.Vec4
}

func main() {
	demo.Main("particles.png", func(scope *gpu.Scope) *image.RGBA { return render(scope, fire(), image.Pt(960, 540)) })
}

func render(scope *gpu.Scope, system *particles.System, size image.Point) *image.RGBA {
	pool := demo.Must(particles.NewPool(particles.Config{}))
	simulator := demo.Must(particlesgpu.New(scope.Device(), pool))
	defer simulator.Release()
	billboards := demo.Must(particlesgpu.NewBillboards(simulator))
	defer billboards.Release()
	view := demo.Must(billboards.NewView())

	// The game's side: one command a tick. This effect begins as if it had burned for ten seconds.
	var clock particles.Clock
	effects := clock.Tick(nil, []particles.Command{{System: system.GUID, ID: 1, Playing: true, Spawning: true, Prewarm: 10}}, 1.0/60)

	// The renderer's side: a sun with a shadow map, and a field.
	const stages, format = wgpu.ShaderStageVertex | wgpu.ShaderStageFragment, wgpu.TextureFormatRGBA8UnormSrgb
	casting := scope.Compose("shadow", gpu.OwnPart(stages, gpu.Uniform()), particlesgpu.CasterPart())
	casters := demo.Pipeline{
		Shader: scope.Shader("shadow", casting.Shader(0, wgsl.Embedded(shaders, "shadow.wgsl"))), Vertex: "vertex", Fragment: "fragment", Depth: demo.Depth(wgpu.CompareFunctionGreater),
	}.Create(scope, casting.Layout)
	shading := scope.Compose("field",
		gpu.OwnPart(stages, gpu.Uniform(), gpu.Texture(wgpu.TextureSampleTypeDepth, wgpu.TextureViewDimension2D), gpu.Sampler(wgpu.SamplerBindingTypeComparison)),
		particlesgpu.BillboardPart())
	shader, blend := scope.Shader("field", shading.Shader(0, wgsl.Embedded(shaders, "field.wgsl"))), &wgpu.BlendStatePremultipliedAlphaBlending
	field := demo.Pipeline{Shader: shader, Vertex: "field_vertex", Fragment: "field_fragment", Color: format}.Create(scope, shading.Layout)
	billboard := demo.Pipeline{Shader: shader, Vertex: "billboard_vertex", Fragment: "billboard_fragment", Color: format, Blend: blend}.Create(scope, shading.Layout)

	eye := camera.View{
		ViewFromWorld: mgl32.LookAt(1, 2.4, 9, 1.8, 2, 0, 0, 1, 0),
		ClipFromView:  camera.Perspective(0.75, float32(size.X)/float32(size.Y), 0.1, 200, camera.Reversed),
	}
	sun := camera.View{ViewFromWorld: mgl32.LookAt(-3, 10, 5, 2, 2, 0, 0, 1, 0), ClipFromView: camera.Orthographic(8, 8, 0, 40, camera.Reversed)}
	uniform, sunlit := demo.Uniform(scope, scene{sun.ClipFromWorld(), eye.ClipFromRelative().Inv(), eye.Position().Vec4(1)}), sun.Frustum()
	shadow, picture := demo.Target(scope, image.Pt(2*size.Y, 2*size.Y), demo.DepthFormat), demo.Target(scope, size, format)
	sampler := scope.Sampler(wgpu.SamplerDescriptor{
		Label: "shadow", Compare: wgpu.CompareFunctionGreaterEqual, MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear,
		AddressModeU: wgpu.AddressModeClampToEdge, AddressModeV: wgpu.AddressModeClampToEdge,
	})

	ground := particles.PlaneCollider(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	demo.Check(pool.SetSystem(system), pool.SetColliders([]particles.Collider{ground}), pool.Update(effects))
	demo.Submit(scope, func(encoder *wgpu.CommandEncoder) {
		demo.Check(simulator.Simulate(encoder, nil, nil), billboards.Update(encoder), view.Fill(encoder, nil, eye, size.Y, pool.Live()))
		demo.Pass{Depth: shadow}.Record(encoder, casters, func(pass *wgpu.RenderPassEncoder) {
			billboards.DrawCasters(pass, &sunlit, pool.Live())
		}, demo.Must(casting.Bind(gpu.OwnEntries(uniform), billboards.CasterEntries)))
		demo.Pass{Color: picture}.Record(encoder, field, func(pass *wgpu.RenderPassEncoder) {
			pass.Draw(3, 1, 0, 0)
			pass.SetPipeline(billboard)
			view.Draw(pass)
		}, demo.Must(shading.Bind(gpu.OwnEntries(uniform, gpu.Bind(shadow.View), gpu.Bind(sampler)), view.Entries)))
	})
	simulator.Submitted()
	return demo.Read(scope, picture)
}
