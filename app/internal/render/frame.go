package render

import (
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/ui"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/sh"
)

// ID names a draw, a light or a view from one frame to the next. Each kind has its own ids.
type ID uint64

// Frame is everything that may change from one picture to the next. What it leaves out is gone.
// Still things are not in it: see [Renderer.Place].
type Frame struct {
	// Width and Height are those of the screen, which the views cover.
	Width, Height int
	// Elapsed is the time since the last frame, over which exposure adapts.
	Elapsed time.Duration
	// Sky is black if nil. It is filtered again whenever the pointer changes.
	Sky    *asset.Sky
	Draws  []Draw
	Lights []Light
	Views  []View
	// Projectors drive the materials' effects and PostEffects, whose hooks are told the time in Seconds.
	Projectors  []decalfx.Projector
	PostEffects []PostEffect
	Seconds     float32
	// ParticleEffects are in order of ID. They have ParticleLayers, one each, and bounce off Colliders.
	ParticleEffects []particles.Effect
	ParticleLayers  []uint32
	Colliders       []particles.Collider
	// UI is drawn on the screen, over all views, at PixelsPerPoint.
	UI             []ui.Element
	PixelsPerPoint float32
	Lighting
	// Disable turns shortcuts and features off.
	Disable Feature
	Raster  Raster
}

// Raster says what draws whole, opaque triangles.
type Raster uint8

// The rasterisers.
const (
	RasterAuto Raster = iota
	RasterHardware
	RasterCompute
)

// Lighting says where indirect light comes from. What it points to is told apart by its address.
type Lighting struct {
	GI GI
	// Probes may be nil. If it has no grids, or no reflection probes, the renderer places those.
	Probes *sh.Layout
	// Baked, if not nil, takes the place of both, unless GI is off.
	Baked *sh.Baked
}

// GI is a source of light for probes.
type GI uint8

// The sources.
const (
	GIOff GI = iota
	GITraced
	GICaptured
)

// Draw shows a model.
type Draw struct {
	ID        ID
	Model     *asset.Model
	Transform mgl32.Mat4
	Copies    []asset.Transform // as in the engine
	Pose      asset.Pose
	Layers    uint32
}

// Light shines a light.
type Light struct {
	ID        ID
	Light     asset.Light
	Transform mgl32.Mat4
}

// PostEffect changes the picture of every view.
type PostEffect struct {
	decalfx.Listener
	AfterToneMapping bool
}

// View renders what a camera sees.
type View struct {
	ID        ID
	Camera    asset.Camera
	Transform asset.Transform
	// Rect is the view's place on the screen.
	Rect image.Rectangle
	// Target, if not nil, takes the picture instead. The view is then rendered only when something shows it.
	Target *asset.Target
	Layers uint32
	Skip   Pass
	UI     []ui.Element
	// Exposure, if not nil, fixes the picture at radiance times 2 to this power.
	Exposure *float32
	Debug    Debug
}

// Pass is a set of a view's passes.
type Pass uint32

// The passes that a view may skip.
const (
	DeferredPass Pass = 1 << iota
	ForwardPass
	PostPass
	UIPass
)

func (v *View) runs(pass Pass) bool { return v.Skip&pass == 0 }

// AllLayers is the layer mask that meets every other.
const AllLayers = ^uint32(0)

// Feature is a set of things that can be turned off.
type Feature uint32

// The features. Clusters, Culling and ShadowCache are shortcuts: turning them off must not change the picture.
const (
	Clusters Feature = 1 << iota
	Culling
	Post // bloom, FXAA and dithering
	Shadows
	ShadowCache
	Contact // detail in indirect light that is finer than the grids
	Decalfx // projectors, and all that they drive
	Particles
)

// Debug chooses a picture of the renderer's workings in place of the lit one.
type Debug uint32

// The debug views. They show blended surfaces as solid.
const (
	DebugNone Debug = iota
	DebugDepth
	DebugNormal
	DebugAlbedo
	DebugClusters
	DebugSlices
	DebugAtlas
	DebugProbes
	DebugIndirect
	DebugDecals
)

// radiant reports whether the picture is of light, which needs exposure.
func (d Debug) radiant() bool { return d == DebugNone || d == DebugProbes || d == DebugIndirect }
