package frame

import (
	"embed"
	"image"
	"reflect"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// View is this frame's view command, its cameras, and what it keeps between frames.
type View struct {
	command.View
	// Size is in the pixels that the scene is drawn at.
	Size image.Point
	// Eye is the camera that draws the scene, and Steady is that without the jitter.
	Eye, Steady camera.View
	// Previous is the last frame's Steady, or this one's if Age is 0.
	Previous camera.View
	Sampling
	// Volume is what it may see.
	Volume instancing.View
	// Main marks the first view on the screen, or else the first of all.
	Main bool
	// Fog is zero if it has none.
	Fog Fog
	// PreExposure is what shading multiplies radiance by.
	PreExposure Scalar
	// Age is how many frames were drawn in a row before this one, with no cut.
	Age int
	// Group is the bind group of [Shader].
	Group *wgpu.BindGroup

	previousOrigin mgl32.Vec3 // exact, which Previous.Position is not
	scope          *footprint.Scope
	uniform        *wgpu.Buffer
	use            gpu.LastUse // of the uniform
	uploaded       viewUniform
	kept           map[reflect.Type]interface{ Release() }
	histories      map[Texture]*[2]*ownedTexture
}

// Sampling says how one frame samples a view's pixels.
type Sampling struct {
	// Jitter moves the picture right and up, in the pixels that the scene is drawn at.
	Jitter mgl32.Vec2
	// MipBias sharpens textures, which many samples of a pixel would blur twice.
	MipBias float32
}

// Fog is struct Fog in fog.wgsl.
type Fog struct{ Density, Height, Thinning, Nearness, SlicesPerDoubling, Far, Roofed float32 }

// FogSlices is how many the fog's grid has along the view.
const FogSlices = 64

// ViewGroup is where every pass that sees through a view binds it.
const ViewGroup = 0

//go:embed *.wgsl
var shaders embed.FS

// ColorShader has functions of colours. [Shader] includes it.
func ColorShader() wgsl.Source { return wgsl.Embedded(shaders, "color.wgsl") }

// Shader declares the uniform view, functions of it, and the tile.
func Shader() wgsl.Source {
	return wgsl.Join(TileShader(), wgsl.Const[float32]("FOG_SLICES", FogSlices), ColorShader(), wgsl.Embedded(shaders, "view.wgsl", "fog.wgsl"))
}

// NewViewLayout returns the layout of [View.Group].
func NewViewLayout(scope *gpu.Scope) *wgpu.BindGroupLayout {
	const stages = wgpu.ShaderStageVertex | wgpu.ShaderStageFragment | wgpu.ShaderStageCompute
	return scope.Layout("view", gpu.LayoutEntries(0, stages, gpu.Uniform()))
}

// NewView returns a view that has seen nothing yet.
func NewView(device *wgpu.Device, layout *wgpu.BindGroupLayout) (*View, error) {
	v := &View{
		scope: footprint.NewScope(device, footprint.Targets),
		kept:  map[reflect.Type]interface{ Release() }{}, histories: map[Texture]*[2]*ownedTexture{},
	}
	v.uniform = v.scope.Buffer("view", int(unsafe.Sizeof(viewUniform{})), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
	v.Group = v.scope.BindGroup("view", layout, gpu.Entries(0, gpu.Bind(v.uniform)))
	if err := v.scope.Err(); err != nil {
		v.Release()
		return nil, err
	}
	return v, nil
}

// Release frees all that the view keeps.
func (v *View) Release() {
	for _, k := range v.kept {
		k.Release()
	}
	clear(v.kept)
	v.dropHistories(0)
	v.scope.Release()
}

// Scalar is an f32 on the GPU.
type Scalar struct {
	Buffer *wgpu.Buffer
	Offset uint64
}

// CopyTo records a copy of it.
func (s Scalar) CopyTo(c *Context, to *wgpu.Buffer, offset uint64) {
	gpu.Outside(c.Encoder()).CopyBufferToBuffer(s.Buffer, s.Offset, to, offset, 4)
}

// Begin fills the view's uniform. With no buffer for the pre-exposure, that is 1.
func (v *View) Begin(c *Context, suns int, fog Fog, preExposure Scalar) {
	v.Fog = fog
	if now := uniformOf(v, suns); now != v.uploaded {
		v.uploaded = now
		c.Write(v.uniform, 0, gpu.Bytes(&v.uploaded))
	}
	if v.PreExposure = preExposure; preExposure.Buffer != nil {
		gpu.Outside(v.use.Hoist(c.Encoder())).CopyBufferToBuffer(preExposure.Buffer, preExposure.Offset, v.uniform, uint64(unsafe.Offsetof(viewUniform{}.PreExposure)), 4)
	}
}

// SetRoofed says, for the rest of the frame, how many metres of the air in view lie under a roof.
func (v *View) SetRoofed(c *Context, metres Scalar) {
	metres.CopyTo(c, v.uniform, uint64(unsafe.Offsetof(viewUniform{}.Fog)+unsafe.Offsetof(Fog{}.Roofed)))
	v.uploaded.Fog.Roofed = -1 // so that the next frame starts from 0
}

// End comes after the view's last pass.
func (v *View) End(c *Context) {
	v.dropHistories(c.Number)
	v.Age, v.Previous, v.previousOrigin = v.Age+1, v.Steady, v.Transform.Position
	c.Counters.ViewsRendered++
}
