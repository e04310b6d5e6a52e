package engine

import "github.com/sconce3d/sconce/app/internal/render/command"

// Each of these types but Pass has String, MarshalText and UnmarshalText, with the names that the command's flags take.

// Pass is a set of a view's passes, for [View.Skip].
type Pass = command.Pass

// The passes.
const (
	PassDeferred = command.PassDeferred // opaque surfaces
	PassForward  = command.PassForward  // blended surfaces
	PassPost     = command.PassPost     // local exposure, bloom, anti-aliasing and dithering
	PassUI       = command.PassUI       // the view's own text, rectangles and images
)

// Feature is a set of things that [Settings.Disable] can turn off. As text it is their names, with commas between.
type Feature = command.Feature

// The features. Turning off one that is a shortcut does not change the picture.
const (
	FeatureClusters    = command.Clusters    // a shortcut: each pixel looks only at the lights near it
	FeatureCulling     = command.Culling     // a shortcut: what cannot be seen is not drawn
	FeaturePost        = command.Post        // local exposure, bloom, anti-aliasing and dithering
	FeatureShadows     = command.Shadows     // of all lights
	FeatureShadowCache = command.ShadowCache // a shortcut: shadows are drawn again only where they change
	FeatureContact     = command.SSAO        // detail in indirect light that is finer than the probe grids (SSAO)
	FeatureDecalfx     = command.Decalfx     // projectors, and all that they drive
	FeatureParticles   = command.Particles   // of all effects
)

// Debug chooses a picture of the renderer's workings in place of the lit one.
type Debug = command.Debug

// The debug views. They show blended surfaces as opaque.
const (
	DebugNone     = command.DebugNone     // the lit picture
	DebugDepth    = command.DebugDepth    // the distance along the view's axis
	DebugNormal   = command.DebugNormal   // the shading normal
	DebugAlbedo   = command.DebugAlbedo   // the base colour
	DebugClusters = command.DebugClusters // how many lights each pixel looks at
	DebugSlices   = command.DebugSlices   // the depth slices, which span the lights in view
	DebugAtlas    = command.DebugAtlas    // the shadow atlas, the static half on top
	DebugProbes   = command.DebugProbes   // each probe as a small ball, in its own light
	DebugIndirect = command.DebugIndirect // the indirect light, on white surfaces
	DebugDecals   = command.DebugDecals   // what projectors write, over grey surfaces
)

// AA is a kind of anti-aliasing.
type AA = command.AA

// The kinds.
const (
	AATemporal = command.AATemporal // TAA: each frame samples another place in the pixel, and joins the last ones
	AAFast     = command.AAFast     // FXAA: edges are found in the finished picture, and smoothed
	AAOff      = command.AAOff      // one sample, at each pixel's centre
)

// Raster says what draws opaque triangles that no effect reaches. The pictures differ only by rounding.
type Raster = command.Raster

// The rasterisers.
const (
	RasterAuto     = command.RasterAuto     // compute on GPUs that are known to be faster so, else the hardware
	RasterHardware = command.RasterHardware // the GPU's own rasteriser
	RasterCompute  = command.RasterCompute  // compute shaders, into a visibility buffer, which needs 64-bit atomics
)

// GI is a source of indirect light (global illumination).
type GI = command.GI

// The sources.
const (
	GITraced   = command.GITraced   // probes are lit by tracing rays
	GICaptured = command.GICaptured // a cubemap is rendered at each probe, which is slower
	GIOff      = command.GIOff      // the sky lights everything, with nothing in its way
)
