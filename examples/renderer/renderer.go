package main

import (
	"embed"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

//go:embed *.wgsl
var shaders embed.FS

// Where each library's bindings begin. All share group 0, after the renderer's own two.
const (
	clusterAt    = 2
	shadowsAt    = clusterAt + cluster.Bindings
	skyAt        = shadowsAt + shadowatlas.Bindings
	gridAt       = skyAt + sh.SkyBindings
	reflectionAt = gridAt + sh.GridBindings
)

// uniforms is struct Frame in WGSL.
type uniforms struct {
	Unused                       [4]uint32
	clipFromWorld, worldFromClip mgl32.Mat4
	eye, sunDirection, sunLux    mgl32.Vec4
	corner                       mgl32.Vec2
	mirrors, _                   uint32
}

// renderer draws one scene. Every camera uses the same cluster view and shadow view, in a submit of its own.
type renderer struct {
	device *wgpu.Device
	queue  *wgpu.Queue
	scene  scene

	vertices, uniforms, lampBuffer *wgpu.Buffer
	layout                         *wgpu.BindGroupLayout
	group                          gpu.Group
	solids, background             *wgpu.RenderPipeline

	lamps   lamps
	shadows shadows
	bounce  bounce
}

func newRenderer(device *wgpu.Device, s scene) (*renderer, error) {
	r := &renderer{device: device, queue: device.GetQueue(), scene: s}
	r.vertices = r.buffer("vertices", wgpu.ToBytes(slices.Concat(s.solids...)), wgpu.BufferUsageVertex)
	r.uniforms = r.buffer("frame", gpu.Bytes(&uniforms{}), wgpu.BufferUsageUniform)
	r.lampBuffer = r.buffer("lamps", wgpu.ToBytes(s.lamps), wgpu.BufferUsageStorage)
	for _, step := range []func() error{r.initForward, r.initLamps, r.initShadows, r.initBounce, r.converge, r.captureReflections} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *renderer) release() {
	for _, object := range []interface{ Release() }{
		r.vertices, r.uniforms, r.lampBuffer, r.layout, &r.group, r.solids, r.background, r.queue,
		r.lamps.clusterer, r.shadows.casters, r.shadows.atlas,
		r.bounce.reflections, r.bounce.source, r.bounce.probes, r.bounce.sky,
	} {
		object.Release()
	}
}

func (r *renderer) initForward() error {
	shader, err := r.compile(wgsl.Join(
		cluster.Shader(wgsl.Slot{Binding: clusterAt}),
		shadowatlas.Shader(wgsl.Slot{Binding: shadowsAt}),
		sh.SkyShader(wgsl.Slot{Binding: skyAt}),
		sh.GridShader(wgsl.Slot{Binding: gridAt}),
		sh.ReflectionShader(wgsl.Slot{Binding: reflectionAt}),
		wgsl.Embedded(shaders, "forward.wgsl")))
	if err != nil {
		return err
	}
	const fragment = wgpu.ShaderStageFragment
	r.layout = r.device.CreateBindGroupLayout(&wgpu.BindGroupLayoutDescriptor{Label: "forward", Entries: slices.Concat(
		[]wgpu.BindGroupLayoutEntry{
			{Binding: 0, Visibility: wgpu.ShaderStageVertex | fragment, Buffer: wgpu.BufferBindingLayout{Type: wgpu.BufferBindingTypeUniform}},
			{Binding: 1, Visibility: fragment, Buffer: wgpu.BufferBindingLayout{Type: wgpu.BufferBindingTypeReadOnlyStorage}},
		},
		clustergpu.LayoutEntries(clusterAt, fragment),
		shadowatlasgpu.LayoutEntries(shadowsAt, fragment),
		shgpu.SkyLayoutEntries(skyAt, fragment),
		shgpu.GridLayoutEntries(gridAt, fragment),
		shgpu.ReflectionLayoutEntries(reflectionAt, fragment))})
	keep := wgpu.StencilFaceState{Compare: wgpu.CompareFunctionAlways}
	d := wgpu.RenderPipelineDescriptor{
		Label:     "forward",
		Vertex:    wgpu.VertexState{Module: shader, EntryPoint: "vertex", Buffers: vertexLayout},
		Primitive: wgpu.PrimitiveState{CullMode: wgpu.CullModeBack},
		DepthStencil: &wgpu.DepthStencilState{
			Format: depthFormat, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionLessEqual,
			StencilFront: keep, StencilBack: keep,
		},
		Fragment: &wgpu.FragmentState{Module: shader, EntryPoint: "fragment", Targets: []wgpu.ColorTargetState{
			{Format: colorFormat, WriteMask: wgpu.ColorWriteMaskAll},
		}},
	}
	r.solids = r.pipeline(r.layout, d)
	d.Vertex, d.Fragment.EntryPoint = wgpu.VertexState{Module: shader, EntryPoint: "far_plane"}, "background"
	r.background = r.pipeline(r.layout, d)
	return nil
}

// frame draws the scene into part of a target.
func (r *renderer) frame(to target, viewport image.Rectangle, eye camera.View, withSky bool) error {
	corner := mgl32.Vec2{float32(viewport.Min.X), float32(viewport.Min.Y)}
	r.queue.WriteBuffer(r.uniforms, 0, gpu.Bytes(&uniforms{
		clipFromWorld: eye.ClipFromWorld(), worldFromClip: eye.ClipFromWorld().Inv(), eye: eye.Position().Vec4(1), corner: corner,
		sunDirection: r.scene.sunDirection.Vec4(0), sunLux: r.scene.sunLux.Vec4(0), mirrors: uint32(len(r.scene.mirrors)),
	}))
	defer r.lamps.view.Submitted()
	return r.submit(func(encoder *wgpu.CommandEncoder) error {
		if err := r.drawShadows(encoder, eye, viewport.Dy()); err != nil {
			return err
		}
		if err := r.lamps.view.Fill(encoder, nil, eye, viewport.Dx(), viewport.Dy()); err != nil {
			return err
		}
		// The libraries replace their buffers and textures as they grow, so this comes after their passes.
		group, err := r.group.Get(r.device, "forward", r.layout,
			gpu.Entries(0, gpu.Bind(r.uniforms), gpu.Bind(r.lampBuffer)),
			r.lamps.view.Entries(clusterAt),
			r.shadows.view.Entries(shadowsAt),
			r.bounce.sky.Entries(skyAt),
			r.bounce.probes.Entries(gridAt),
			r.bounce.reflections.Entries(reflectionAt))
		if err != nil {
			return err
		}
		pass := to.begin(encoder, viewport)
		defer gpu.End(pass)
		pass.SetBindGroup(0, group, nil)
		r.drawSolids(pass, r.solids)
		if withSky {
			pass.SetPipeline(r.background)
			pass.Draw(3, 1, 0, 0)
		}
		return nil
	})
}

// picture returns the radiance that a camera sees, in rows from the top.
func (r *renderer) picture(eye camera.View, width, height int) ([]mgl32.Vec4, error) {
	to := r.newTarget(width, height)
	defer to.release()
	if err := r.frame(to, image.Rect(0, 0, width, height), eye, true); err != nil {
		return nil, err
	}
	return gpu.ReadTexture[mgl32.Vec4](r.device, to.color.Texture, 0)
}
