package engine

import "github.com/sconce3d/sconce/app/internal/render/command"

// Pass is a set of a view's passes, for [View.Skip].
type Pass command.Pass

// The passes.
const (
	PassDeferred = Pass(command.PassDeferred) // opaque surfaces
	PassForward  = Pass(command.PassForward)  // blended surfaces
	PassPost     = Pass(command.PassPost)     // local exposure, bloom, anti-aliasing and dithering
	PassUI       = Pass(command.PassUI)       // the view's own text, rectangles and images
)

// Feature is a set of things that [Settings.Disable] can turn off. As text it is their names, with commas between.
type Feature command.Feature

// The features. Those marked as shortcuts are optimisations: turning one off does not change the image.
const (
	FeatureClusters    = Feature(command.Clusters)    // a shortcut: each pixel looks only at the lights near it
	FeatureCulling     = Feature(command.Culling)     // a shortcut: what cannot be seen is not drawn
	FeaturePost        = Feature(command.Post)        // local exposure, bloom, anti-aliasing and dithering
	FeatureShadows     = Feature(command.Shadows)     // of all lights
	FeatureShadowCache = Feature(command.ShadowCache) // a shortcut: shadows are drawn again only where they change
	FeatureContact     = Feature(command.Contact)     // indirect light that is finer than probes: traced for each pixel, or else SSAO
	FeatureDecalfx     = Feature(command.Decalfx)     // projectors, and all that they drive
	FeatureParticles   = Feature(command.Particles)   // of all effects
)

// String returns the name that the command's flag takes.
func (f Feature) String() string { return command.Feature(f).String() }

// MarshalText returns that name.
func (f Feature) MarshalText() ([]byte, error) { return command.Feature(f).MarshalText() }

// UnmarshalText reads it.
func (f *Feature) UnmarshalText(text []byte) error { return (*command.Feature)(f).UnmarshalText(text) }

// Debug selects a debug view in place of the lit image.
type Debug command.Debug

// The debug views. They show blended surfaces as opaque.
const (
	DebugNone     = Debug(command.DebugNone)     // the lit picture
	DebugDepth    = Debug(command.DebugDepth)    // the distance along the view's axis
	DebugNormal   = Debug(command.DebugNormal)   // the shading normal
	DebugAlbedo   = Debug(command.DebugAlbedo)   // the base colour
	DebugClusters = Debug(command.DebugClusters) // how many lights each pixel looks at
	DebugSlices   = Debug(command.DebugSlices)   // the depth slices, which span the lights in view
	DebugAtlas    = Debug(command.DebugAtlas)    // the shadow atlas, the static half on top
	DebugProbes   = Debug(command.DebugProbes)   // each probe as a small ball, in its own light
	DebugIndirect = Debug(command.DebugIndirect) // the indirect light, on white surfaces
	DebugDecals   = Debug(command.DebugDecals)   // what projectors write, over grey surfaces
)

// String returns the name that the command's flag takes.
func (d Debug) String() string { return command.Debug(d).String() }

// MarshalText returns that name.
func (d Debug) MarshalText() ([]byte, error) { return command.Debug(d).MarshalText() }

// UnmarshalText reads it.
func (d *Debug) UnmarshalText(text []byte) error { return (*command.Debug)(d).UnmarshalText(text) }

// AA is a kind of anti-aliasing.
type AA command.AA

// The kinds.
const (
	AATemporal = AA(command.AATemporal) // TAA: samples are jittered, and accumulated over frames
	AAFast     = AA(command.AAFast)     // FXAA: edges are found in the finished picture, and smoothed
	AAOff      = AA(command.AAOff)      // one sample, at each pixel's centre
)

// String returns the name that the command's flag takes.
func (a AA) String() string { return command.AA(a).String() }

// MarshalText returns that name.
func (a AA) MarshalText() ([]byte, error) { return command.AA(a).MarshalText() }

// UnmarshalText reads it.
func (a *AA) UnmarshalText(text []byte) error { return (*command.AA)(a).UnmarshalText(text) }

// Raster selects the rasteriser: the GPU's own, or compute shaders. The images differ only by rounding.
type Raster command.Raster

// The rasterisers.
const (
	RasterAuto     = Raster(command.RasterAuto)     // compute if a short measurement finds the hardware far slower
	RasterHardware = Raster(command.RasterHardware) // the GPU's own rasteriser
	RasterCompute  = Raster(command.RasterCompute)  // compute shaders, into a visibility buffer, which needs 64-bit atomics
)

// String returns the name that the command's flag takes.
func (r Raster) String() string { return command.Raster(r).String() }

// MarshalText returns that name.
func (r Raster) MarshalText() ([]byte, error) { return command.Raster(r).MarshalText() }

// UnmarshalText reads it.
func (r *Raster) UnmarshalText(text []byte) error { return (*command.Raster)(r).UnmarshalText(text) }

// GI is a source of indirect light (global illumination).
type GI command.GI

// The sources.
const (
	GITraced   = GI(command.GITraced)   // rays are traced from each pixel, and from probes
	GICaptured = GI(command.GICaptured) // a cubemap is rendered at each probe, which is slower
	GIOff      = GI(command.GIOff)      // the sky lights everything, with nothing in its way
)

// String returns the name that the command's flag takes.
func (g GI) String() string { return command.GI(g).String() }

// MarshalText returns that name.
func (g GI) MarshalText() ([]byte, error) { return command.GI(g).MarshalText() }

// UnmarshalText reads it.
func (g *GI) UnmarshalText(text []byte) error { return (*command.GI)(g).UnmarshalText(text) }

// Quality is how much work a frame takes. A lower level is softer, and its light is slower to follow a change.
type Quality command.Quality

// The levels.
const (
	QualityAuto    = Quality(command.QualityAuto)    // in a window, the highest that holds the display's rate; otherwise the highest
	QualityLowest  = Quality(command.QualityLowest)  // half the width and height, and less than half the memory
	QualityLow     = Quality(command.QualityLow)     // 0.6 of the width and height
	QualityMedium  = Quality(command.QualityMedium)  // 0.7
	QualityHigh    = Quality(command.QualityHigh)    // 0.85
	QualityHighest = Quality(command.QualityHighest) // the full size, and every budget in full
)

// String returns the name that the command's flag takes.
func (q Quality) String() string { return command.Quality(q).String() }

// MarshalText returns that name.
func (q Quality) MarshalText() ([]byte, error) { return command.Quality(q).MarshalText() }

// UnmarshalText reads it.
func (q *Quality) UnmarshalText(text []byte) error { return (*command.Quality)(q).UnmarshalText(text) }
