// Package command is what the renderer is told: a [Frame] of draws, lights and views, and the switches
// that the engine makes public.
package command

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
// Still things are not in it: they are added to the world once.
type Frame struct {
	// Width and Height are those of the screen, which the views cover.
	Width, Height int
	// Elapsed is the time since the last frame, over which exposure adapts.
	Elapsed time.Duration
	// Sky is black if nil. A panorama is filtered again whenever the pointer changes.
	Sky *asset.Sky
	// SkyRotation may be zero, and SkyIntensity nil, to leave it as it is.
	SkyRotation  mgl32.Quat
	SkyIntensity *float32

	Draws  []Draw
	Lights []Light
	Views  []View
	// Marks put parts of things in more layers, for this frame.
	Marks      []Mark
	Fog        asset.Fog
	FogVolumes []FogVolume
	// Projectors drive the materials' effects and PostEffects, whose hooks are told the time in Seconds.
	Projectors  []decalfx.Projector
	PostEffects []PostEffect
	Seconds     float32
	// EffectParams replace those of materials' effects.
	EffectParams []EffectParams
	// ParticleEffects are in order of ID. They have ParticleLayers, one each, and bounce off Colliders.
	ParticleEffects []particles.Effect
	ParticleLayers  []uint32
	Colliders       []particles.Collider
	// UI is drawn on the screen, over all views, at PixelsPerPoint.
	UI             []ui.Element
	PixelsPerPoint float32
	Lighting
	// Baking says that the light is for any camera, so no probes follow the views.
	Baking bool
	// Disable turns shortcuts and features off.
	Disable Feature
	Raster  Raster
	Quality Quality
}

// Foggy reports whether it may have fog.
func (f *Frame) Foggy() bool { return f.Fog.Density > 0 || len(f.FogVolumes) > 0 }

// Enabled reports whether a feature is on.
func (f *Frame) Enabled(feature Feature) bool { return f.Disable&feature == 0 }

// Lighting says where indirect light comes from. What it points to is told apart by its address.
type Lighting struct {
	GI GI
	// Probes may be nil. If it has no grids, or no reflection probes, the renderer places those.
	Probes *sh.Layout
	// Baked, if not nil, takes the place of both, unless GI is off.
	Baked *sh.Baked
}

// EffectParams are the parameters of one of a material's effects.
type EffectParams struct {
	Material *asset.Material
	Effect   int
	Params   decalfx.Params
}

// Draw shows a model.
type Draw struct {
	ID        ID
	Model     *asset.Model
	Transform mgl32.Mat4
	Copies    []asset.Transform // as in the engine
	Pose      asset.Pose        // its Mix may change in place from frame to frame
	Layers    uint32
	Data      InstanceData
}

// Mark puts one copy of a draw, or of a still thing, in more layers.
type Mark struct {
	// If Draw is 0, Still is the index of an object in the world.
	Draw  ID
	Still int
	Copy  int
	// Node, unless it is negative, limits the mark to one of that node's copies, and to the nodes below it.
	Node, NodeCopy int
	Layers         uint32
}

// Light shines a light.
type Light struct {
	ID        ID
	Light     asset.Light
	Transform mgl32.Mat4
}

// FogVolume is local fog.
type FogVolume struct {
	asset.FogVolume
	Transform mgl32.Mat4
}

// PostEffect changes the picture of every view, or of one.
type PostEffect struct {
	decalfx.Listener
	AfterToneMapping bool
	// Limited says that it applies only in View.
	Limited bool
	View    ID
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
	Look     Look
	AA       AA
	// Scale is the share of the picture's width and height at which the scene is drawn. 0 is 1.
	Scale float32
	// Cut changes when the view does not follow on from its last frame.
	Cut   uint64
	Debug Debug
}

// Runs reports whether the view has a pass.
func (v *View) Runs(pass Pass) bool { return v.Skip&pass == 0 }

// AllLayers is the layer mask that meets every other.
const AllLayers = ^uint32(0)
