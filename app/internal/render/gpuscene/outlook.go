package gpuscene

import (
	"slices"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/decalfx"
)

// Outlook lists the features that a scene may come to use, beyond the kinds of material that its world expects.
// Passes are compiled as if all were in use, so that no pipeline is compiled again when one first appears.
type Outlook struct {
	Needs lights.Needs
	// Probes says that something will read light probes, and Clear that there will be glass or translucency.
	Probes, Clear, Blends, Billboards bool
	// Cuts are the effects that cut holes, and Sources those that projectors draw with.
	Cuts    []*material.Program
	Sources []*decalfx.Effect
}

// Equal reports whether two outlooks are the same.
func (o *Outlook) Equal(other *Outlook) bool {
	return o.Needs == other.Needs && o.Probes == other.Probes && o.Clear == other.Clear && o.Blends == other.Blends &&
		o.Billboards == other.Billboards && slices.Equal(o.Cuts, other.Cuts) && slices.Equal(o.Sources, other.Sources)
}

// Expect replaces the scene's outlook. It returns that with the features added that the scene has already compiled
// in, so that a second scene can be given the same shaders.
func (s *Scene) Expect(o Outlook) (Outlook, error) {
	s.Outlook = o
	s.Lights.Expect(o.Needs)
	s.Effects.KeepSources(o.Sources)
	o.Needs, o.Sources = s.Lights.Needs(), s.Effects.Sources()
	o.Clear = o.Clear || s.BVH.Scene().Snapshot().Clear()
	s.Outlook.Clear = o.Clear
	if o.Needs&lights.NeedsShadows != 0 {
		return o, s.Atlas.Reserve()
	}
	return o, nil
}
