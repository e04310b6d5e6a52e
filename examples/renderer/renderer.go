package main

import (
	"embed"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/demo"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/sh/shgpu/gather"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

//go:embed *.wgsl
var shaders embed.FS

const normalFormat, colorFormat = wgpu.TextureFormatRGBA16Float, wgpu.TextureFormatRGBA32Float

// attributes are those of a vertex.
var attributes = []wgpu.VertexFormat{wgpu.VertexFormatFloat32x3, wgpu.VertexFormatFloat32x3, wgpu.VertexFormatFloat32x3, wgpu.VertexFormatFloat32x2}

// uniforms is struct Frame in WGSL.
type uniforms struct {
	Unused                       [4]uint32
	clipFromWorld, worldFromClip mgl32.Mat4
	eye, sunDirection, sunLux    mgl32.Vec4
	sunAngle, lampRadius, _, _   float32
}

// renderer draws one scene.
type renderer struct {
	scope                        *gpu.Scope
	scene                        scene
	vertices                     *wgpu.Buffer
	vertexCount                  uint32
	unlit, lit                   *gpu.Composition
	surfaces, solids, background *wgpu.RenderPipeline

	clusters *clustergpu.View
	shadows  shadows
	bounce   bounce
}

func newRenderer(scope *gpu.Scope, s scene) *renderer {
	r := &renderer{scope: scope, scene: s, clusters: newClusters(scope, s.lamps), shadows: newShadows(scope, s), bounce: newBounce(scope, s)}
	vertices := slices.Concat(s.solids...)
	r.vertices, r.vertexCount = scope.BufferWith("vertices", wgpu.ToBytes(vertices), wgpu.BufferUsageVertex), uint32(len(vertices))

	// One bind group holds the renderer's own bindings, and then each library's.
	const fragment = wgpu.ShaderStageFragment
	frame := gpu.OwnPart(wgpu.ShaderStageVertex|fragment, gpu.Uniform())
	r.unlit = scope.Compose("unlit", frame)
	r.lit = scope.Compose("lit", frame, gpu.OwnPart(fragment, gpu.Storage()),
		clustergpu.Part(fragment), shadowatlasgpu.Part(fragment), gather.Part(fragment), shgpu.SkyPart(fragment))
	p := demo.Pipeline{
		Shader: scope.Shader("forward", r.lit.Shader(0, wgsl.Embedded(shaders, "forward.wgsl"))), Vertex: "vertex", Fragment: "surface", Attributes: attributes,
		Primitive: wgpu.PrimitiveState{CullMode: wgpu.CullModeBack}, Depth: demo.Depth(wgpu.CompareFunctionLessEqual), Color: normalFormat,
	}
	r.surfaces = p.Create(scope, r.unlit.Layout)
	p.Fragment, p.Color = "fragment", colorFormat
	r.solids = p.Create(scope, r.lit.Layout)
	p.Vertex, p.Fragment, p.Attributes = "far_plane", "background", nil
	r.background = p.Create(scope, r.lit.Layout)
	return r
}

func (r *renderer) drawSolids(pass *wgpu.RenderPassEncoder) {
	pass.SetVertexBuffer(0, r.vertices, 0, wgpu.WholeSize)
	pass.Draw(r.vertexCount, 1, 0, 0)
}

// picture returns the radiance that a camera sees, in rows from the top. A game would keep the targets and buffers.
func (r *renderer) picture(eye camera.View, size image.Point) []mgl32.Vec4 {
	scope, s := gpu.NewScope(r.scope.Device()), &r.scene
	defer scope.Release()
	depth, normals, color := demo.Target(scope, size, demo.DepthFormat), demo.Target(scope, size, normalFormat), demo.Target(scope, size, colorFormat)
	frame := gpu.OwnEntries(demo.Uniform(scope, uniforms{
		clipFromWorld: eye.ClipFromWorld(), worldFromClip: eye.ClipFromWorld().Inv(), eye: eye.Position().Vec4(1),
		sunDirection: s.sunDirection.Vec4(0), sunLux: s.sunLux.Vec4(0), sunAngle: s.sunAngle, lampRadius: s.lampRadius,
	}))
	demo.Submit(scope, func(encoder *wgpu.CommandEncoder) {
		r.drawShadows(encoder, eye, size.Y)
		demo.Check(r.clusters.Fill(encoder, nil, eye, size.X, size.Y))
		demo.Pass{Color: normals, Depth: depth, Far: 1}.Record(encoder, r.surfaces, r.drawSolids, demo.Must(r.unlit.Bind(frame)))
		r.bounce.trace(encoder, eye, size, depth, normals)
		// The libraries replace their buffers and textures as they grow, so this comes after their passes.
		group := demo.Must(r.lit.Bind(frame, gpu.OwnEntries(demo.Storage(scope, s.lamps)),
			r.clusters.Entries, r.shadows.view.Entries, r.bounce.view.Entries, r.bounce.sky.Entries))
		demo.Pass{Color: color, Depth: depth, Far: 1}.Record(encoder, r.solids, func(pass *wgpu.RenderPassEncoder) {
			r.drawSolids(pass)
			pass.SetPipeline(r.background)
			pass.Draw(3, 1, 0, 0)
		}, group)
	})
	r.clusters.Submitted()
	return demo.Must(gpu.ReadTexture[mgl32.Vec4](scope.Device(), color.Texture, 0))
}
