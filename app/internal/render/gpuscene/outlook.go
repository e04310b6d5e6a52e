package gpuscene

import (
	"slices"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/decalfx"
)

// Outlook is what a scene may come to show, beyond the kinds that its world expects. Passes that are compiled for
// what the scene has take it as present, so that the first sight of one thing changes no pipeline of another.
type Outlook struct {
	Needs lights.Needs
	// Probes says that something will read them, and Clear that light will pass through a surface.
	Probes, Clear, Blends, Billboards bool
	// Cuts are the effects that open holes, and Sources those of projectors.
	Cuts    []*material.Program
	Sources []*decalfx.Effect
}

// Equal reports whether two outlooks are the same.
func (o *Outlook) Equal(other *Outlook) bool {
	return o.Needs == other.Needs && o.Probes == other.Probes && o.Clear == other.Clear && o.Blends == other.Blends &&
		o.Billboards == other.Billboards && slices.Equal(o.Cuts, other.Cuts) && slices.Equal(o.Sources, other.Sources)
}

// Expect replaces the scene's outlook. It returns that with all that the scene can no longer do without, for
// another scene to be compiled alike.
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
