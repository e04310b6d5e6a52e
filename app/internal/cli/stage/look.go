package stage

import (
	"cmp"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
)

// LookChoice changes the look of the views on the screen. What it leaves nil or empty stays the scene's.
type LookChoice struct {
	ExposureCompensation, LocalExposure, Bloom *float32
	ToneMap                                    *engine.ToneMap
	// LUT is the path of a .cube file.
	LUT string
}

// lut returns the table in a file, or nil for no file.
func (s *Scene) lut(path string) (_ *asset.LUT, err error) {
	if path != "" && s.luts[path] == nil {
		s.luts[path], err = engine.LoadLUT(path)
	}
	return s.luts[path], err
}

// look returns l with the choice applied. [Scene.Check] must have loaded the choice's LUT.
func (s *Scene) look(l engine.Look, choice LookChoice) engine.Look {
	if choice.ExposureCompensation != nil {
		l.ExposureCompensation = *choice.ExposureCompensation
	}
	if choice.ToneMap != nil {
		l.ToneMap = *choice.ToneMap
	}
	l.LocalExposure, l.Bloom = cmp.Or(choice.LocalExposure, l.LocalExposure), cmp.Or(choice.Bloom, l.Bloom)
	l.LUT = cmp.Or(s.luts[choice.LUT], l.LUT)
	return l
}
