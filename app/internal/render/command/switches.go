package command

import "strings"

// The engine gives these types to its users, and documents their values.

// Pass is a set of a view's passes.
type Pass uint32

// The passes that a view may skip.
const (
	PassDeferred Pass = 1 << iota
	PassForward
	PassPost
	PassUI
)

// Feature is a set of things that can be turned off.
type Feature uint32

// The features. Clusters, Culling and ShadowCache are shortcuts: turning them off must not change the picture.
const (
	Clusters Feature = 1 << iota
	Culling
	Post
	Shadows
	ShadowCache
	Contact
	Decalfx
	Particles
)

var featureBits = names[uint8]{"clusters", "culling", "post", "shadows", "shadow-cache", "contact", "decalfx", "particles"}

// String lists the features' names, with commas between.
func (f Feature) String() string {
	var list []string
	for bit, name := range featureBits {
		if f&(1<<bit) != 0 {
			list = append(list, name)
		}
	}
	return strings.Join(list, ",")
}

// MarshalText writes what [Feature.String] returns.
func (f Feature) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads what [Feature.String] returns.
func (f *Feature) UnmarshalText(text []byte) error {
	var set Feature
	for _, name := range strings.FieldsFunc(string(text), func(r rune) bool { return r == ',' || r == ' ' }) {
		var bit uint8
		if err := featureBits.read(name, &bit); err != nil {
			return err
		}
		set |= 1 << bit
	}
	*f = set
	return nil
}

// Debug chooses a picture of the renderer's workings in place of the lit one.
type Debug uint8

// The debug views.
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

var debugNames = names[Debug]{"none", "depth", "normal", "albedo", "clusters", "slices", "atlas", "probes", "indirect", "decals"}

// String returns the debug view's name.
func (d Debug) String() string { return debugNames.of(d) }

// MarshalText writes the debug view's name.
func (d Debug) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a debug view's name.
func (d *Debug) UnmarshalText(text []byte) error { return debugNames.read(string(text), d) }

// Radiant reports whether a view's picture is of light, which needs exposure.
func (v *View) Radiant() bool {
	return v.Debug == DebugNone || v.Debug == DebugProbes || v.Debug == DebugIndirect
}

// Raster says what draws whole, opaque triangles.
type Raster uint8

// The rasterisers.
const (
	RasterAuto Raster = iota
	RasterHardware
	RasterCompute
)

var rasterNames = names[Raster]{"auto", "hardware", "compute"}

// String returns the rasteriser's name.
func (r Raster) String() string { return rasterNames.of(r) }

// MarshalText writes the rasteriser's name.
func (r Raster) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a rasteriser's name.
func (r *Raster) UnmarshalText(text []byte) error { return rasterNames.read(string(text), r) }

// GI is a source of light for probes.
type GI uint8

// The sources.
const (
	GITraced GI = iota
	GICaptured
	GIOff
)

var giNames = names[GI]{"traced", "captured", "off"}

// String returns the source's name.
func (g GI) String() string { return giNames.of(g) }

// MarshalText writes the source's name.
func (g GI) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads a source's name.
func (g *GI) UnmarshalText(text []byte) error { return giNames.read(string(text), g) }

// AA is a kind of anti-aliasing.
type AA uint8

// The kinds.
const (
	AATemporal AA = iota
	AAFast
	AAOff
)

var aaNames = names[AA]{"taa", "fxaa", "off"}

// String returns the kind's name.
func (a AA) String() string { return aaNames.of(a) }

// MarshalText writes the kind's name.
func (a AA) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads a kind's name.
func (a *AA) UnmarshalText(text []byte) error { return aaNames.read(string(text), a) }

// Temporal reports whether a view has temporal anti-aliasing.
func (f *Frame) Temporal(v *View) bool {
	return v.AA == AATemporal && f.Enabled(Post) && v.Runs(PassPost) && v.Radiant()
}

// Traces reports whether indirect light is traced for each pixel, and so needs probes only for what is blended.
func (f *Frame) Traces() bool {
	return f.GI == GITraced && f.Baked == nil && !f.Baking && f.Enabled(Contact)
}

// Gathers reports whether a view shows traced indirect light, and so runs the final gather.
func (f *Frame) Gathers(v *View) bool {
	return f.Traces() && (v.Debug == DebugNone || v.Debug == DebugIndirect)
}

// NeedsMotion reports whether any view reads its previous frame.
func (f *Frame) NeedsMotion() bool {
	for i := range f.Views {
		if f.Temporal(&f.Views[i]) {
			return true
		}
	}
	return false
}

// Quality is how much work a frame takes. To the renderer, QualityAuto is the highest.
type Quality uint8

// The levels.
const (
	QualityAuto Quality = iota
	QualityLowest
	QualityLow
	QualityMedium
	QualityHigh
	QualityHighest
)

var qualityNames = names[Quality]{"auto", "lowest", "low", "medium", "high", "highest"}

// String returns the level's name.
func (q Quality) String() string { return qualityNames.of(q) }

// MarshalText writes the level's name.
func (q Quality) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText reads a level's name.
func (q *Quality) UnmarshalText(text []byte) error { return qualityNames.read(string(text), q) }
