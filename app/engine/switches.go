package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/internal/render"
)

// Pass is a set of a view's passes.
type Pass uint32

// The passes that a view may skip.
const (
	DeferredPass = Pass(render.DeferredPass) // solid surfaces
	ForwardPass  = Pass(render.ForwardPass)  // blended surfaces
	PostPass     = Pass(render.PostPass)     // bloom, FXAA and dithering
	UIPass       = Pass(render.UIPass)
)

// Feature is a set of things that can be turned off.
type Feature uint32

// The features. Clusters, Culling and ShadowCache are shortcuts: turning them off does not change the picture.
const (
	Clusters    = Feature(render.Clusters)
	Culling     = Feature(render.Culling)
	Post        = Feature(render.Post) // bloom, FXAA and dithering
	Shadows     = Feature(render.Shadows)
	ShadowCache = Feature(render.ShadowCache)
	Contact     = Feature(render.Contact) // detail in indirect light that is finer than the probe grids
	Decalfx     = Feature(render.Decalfx) // projectors, and all that they drive
	Particles   = Feature(render.Particles)
)

// By bit.
var featureNames = []string{"clusters", "culling", "post", "shadows", "shadow-cache", "contact", "decalfx", "particles"}

// String lists the features' names, with commas between.
func (f Feature) String() string {
	var names []string
	for bit, name := range featureNames {
		if f&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// UnmarshalText reads what [Feature.String] writes.
func (f *Feature) UnmarshalText(text []byte) error {
	var set Feature
	for _, name := range strings.FieldsFunc(string(text), func(r rune) bool { return r == ',' || r == ' ' }) {
		bit, err := indexOf(name, featureNames)
		if err != nil {
			return err
		}
		set |= 1 << bit
	}
	*f = set
	return nil
}

// Debug chooses a picture of the renderer's workings in place of the lit one.
type Debug uint32

// The debug views. They show blended surfaces as solid.
const (
	DebugNone     = Debug(render.DebugNone)
	DebugDepth    = Debug(render.DebugDepth)
	DebugNormal   = Debug(render.DebugNormal)
	DebugAlbedo   = Debug(render.DebugAlbedo)
	DebugClusters = Debug(render.DebugClusters) // how many lights each pixel looks at
	DebugSlices   = Debug(render.DebugSlices)   // the depth slices, which span the lights in view
	DebugAtlas    = Debug(render.DebugAtlas)    // the shadow atlas, the static half on top
	DebugProbes   = Debug(render.DebugProbes)   // each probe as a small ball, in its own light
	DebugIndirect = Debug(render.DebugIndirect) // the indirect light, on white surfaces
	DebugDecals   = Debug(render.DebugDecals)   // what projectors write, over grey surfaces
)

var debugNames = []string{"none", "depth", "normal", "albedo", "clusters", "slices", "atlas", "probes", "indirect", "decals"}

// Next returns the debug view after this one, and after the last, [DebugNone].
func (d Debug) Next() Debug { return (d + 1) % Debug(len(debugNames)) }

// String returns the debug view's name.
func (d Debug) String() string {
	if int(d) >= len(debugNames) {
		return fmt.Sprintf("Debug(%d)", uint32(d))
	}
	return debugNames[d]
}

// UnmarshalText reads a debug view's name.
func (d *Debug) UnmarshalText(text []byte) error {
	index, err := indexOf(string(text), debugNames)
	if err == nil {
		*d = Debug(index)
	}
	return err
}

func indexOf(name string, names []string) (int, error) {
	index := slices.Index(names, name)
	if index < 0 {
		return 0, fmt.Errorf("%q is not one of %s", name, strings.Join(names, ", "))
	}
	return index, nil
}
