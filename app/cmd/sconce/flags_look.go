package main

import (
	"fmt"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
)

// lookFlags say how light becomes the picture.
type lookFlags struct {
	ExposureCompensation *compensation   `placeholder:"EV" help:"Stops to add to the automatic exposure."`
	LocalExposure        *localExposure  `placeholder:"STOPS" help:"How far automatic exposure lifts shade and dims glare, from 0 to 2. Default: 1."`
	Bloom                *bloom          `placeholder:"N" help:"Bloom's strength, from 0 to 30. Default: 1."`
	ToneMap              *engine.ToneMap `placeholder:"natural|neutral|none" help:"The tone curve; neutral is Khronos PBR Neutral. Default: natural."`
	LUT                  string          `name:"lut" placeholder:"FILE.cube" help:"A look-up table for the displayed colours."`
}

func (f *lookFlags) choice() stage.LookChoice {
	return stage.LookChoice{
		ExposureCompensation: (*float32)(f.ExposureCompensation), LocalExposure: (*float32)(f.LocalExposure), Bloom: (*float32)(f.Bloom),
		ToneMap: f.ToneMap, LUT: f.LUT,
	}
}

type (
	compensation  float32
	localExposure float32
	bloom         float32
)

func (x compensation) Validate() error  { return checkRange(float32(x), limits.Exposure) }
func (x localExposure) Validate() error { return checkRange(float32(x), limits.LocalExposure) }
func (x bloom) Validate() error         { return checkRange(float32(x), limits.Bloom) }

func checkRange(x float32, r limits.Range) error {
	if !(float64(x) >= r.Low && float64(x) <= r.High) {
		return fmt.Errorf("%v is not from %v to %v", x, r.Low, r.High)
	}
	return nil
}
