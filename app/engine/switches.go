package engine

import "strings"

// Pass is a set of a view's passes, for [View.Skip].
type Pass uint32

// The passes.
const (
	PassDeferred Pass = 1 << iota // solid surfaces
	PassForward                   // blended surfaces
	PassPost                      // bloom, FXAA and dithering
	PassUI                        // the view's own text, rectangles and images
)

// Feature is a set of things that [Settings.Disable] can turn off.
type Feature uint32

// The features. Turning off one that is a shortcut does not change the picture.
const (
	FeatureClusters    Feature = 1 << iota // a shortcut: each pixel looks only at the lights near it
	FeatureCulling                         // a shortcut: what cannot be seen is not drawn
	FeaturePost                            // bloom, FXAA and dithering
	FeatureShadows                         // of all lights
	FeatureShadowCache                     // a shortcut: shadows are drawn again only where they change
	FeatureContact                         // detail in indirect light that is finer than the probe grids
	FeatureDecalfx                         // projectors, and all that they drive
	FeatureParticles                       // of all effects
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

// The debug views. They show blended surfaces as solid.
const (
	DebugNone     Debug = iota // the lit picture
	DebugDepth                 // the distance along the view's axis
	DebugNormal                // the shading normal
	DebugAlbedo                // the base colour
	DebugClusters              // how many lights each pixel looks at
	DebugSlices                // the depth slices, which span the lights in view
	DebugAtlas                 // the shadow atlas, the static half on top
	DebugProbes                // each probe as a small ball, in its own light
	DebugIndirect              // the indirect light, on white surfaces
	DebugDecals                // what projectors write, over grey surfaces
)

var debugNames = names[Debug]{"none", "depth", "normal", "albedo", "clusters", "slices", "atlas", "probes", "indirect", "decals"}

// String returns the debug view's name.
func (d Debug) String() string { return debugNames.of(d) }

// MarshalText writes the debug view's name.
func (d Debug) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a debug view's name.
func (d *Debug) UnmarshalText(text []byte) error { return debugNames.read(string(text), d) }
