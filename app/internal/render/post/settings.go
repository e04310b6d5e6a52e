package post

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// settings says how to meter and display one frame of a view.
type settings struct {
	command.Look
	// Exposure, if not nil, takes the place of the meter's.
	Exposure *float32
	// Seconds have passed since the view's last frame, unless this one is a Cut.
	Seconds float32
	Cut     bool

	FXAA, Dither bool
	// Raw only encodes the texture's values as sRGB, for debug views.
	Raw bool
}

func settingsOf(c *frame.Context, v *frame.View) settings {
	if !v.Radiant() {
		return settings{Look: command.DefaultLook, Raw: true}
	}
	on := c.Enabled(command.Post) && v.Runs(command.PassPost)
	s := settings{
		Look: cmp.Or(v.Look, command.DefaultLook), Exposure: v.Exposure, Seconds: float32(c.Elapsed.Seconds()), Cut: v.Age == 0,
		Dither: on, FXAA: on && v.AA == command.AAFast,
	}
	s.MaxExposure = c.MaxExposure(&s.Look)
	if !on {
		s.Bloom = 0
	}
	if !on || v.Exposure != nil {
		s.LocalExposure = 0
	}
	return s
}

// stages are the parts of tonemap.wgsl that a view uses. Each set has its own pipeline.
type stages struct {
	curve                                    command.ToneMap
	localExposure, bloom, whiteBalance       bool
	saturation, contrast, lutCurves, lutCube bool
	unlit, effects                           bool
}

func (s *settings) stages() stages {
	if s.Raw {
		return stages{}
	}
	return stages{
		curve: s.ToneMap, localExposure: s.LocalExposure > 0, bloom: s.Bloom > 0,
		whiteBalance: s.Temperature != command.DefaultLook.Temperature || s.Tint != 0,
		saturation:   s.Saturation != 1, contrast: s.Contrast != 1,
		lutCurves: s.LUT != nil && s.LUT.Curves.Size > 0, lutCube: s.LUT != nil && s.LUT.Cube.Size > 0,
	}
}

func (s stages) constants() wgsl.Source {
	return wgsl.Join(
		wgsl.Const("NATURAL", uint32(command.ToneMapNatural)), wgsl.Const("NEUTRAL", uint32(command.ToneMapNeutral)), wgsl.Const("CURVE", uint32(s.curve)),
		wgsl.Const("LOCAL_EXPOSURE", s.localExposure), wgsl.Const("BLOOM", s.bloom), wgsl.Const("WHITE_BALANCE", s.whiteBalance),
		wgsl.Const("SATURATION", s.saturation), wgsl.Const("CONTRAST", s.contrast),
		wgsl.Const("LUT_CURVES", s.lutCurves), wgsl.Const("LUT_CUBE", s.lutCube),
		wgsl.Const("UNLIT", s.unlit), wgsl.Const("EFFECTS", s.effects))
}

// arguments mirrors struct Arguments.
type arguments struct {
	Unused                              uint32
	Seconds                             float32
	IsCut, Dither, IsFixed              uint32
	FixedEV, MinEV, MaxEV, Compensation float32
	LocalStrength, BloomShare, Contrast float32
	CubeMin                             mgl32.Vec3
	Saturation                          float32
	CubeScale                           mgl32.Vec3
	_                                   uint32
	WhiteBalance                        mgl32.Mat4
}

// usualBloomShare is the share of each pixel's light that bloom spreads at a strength of 1.
const usualBloomShare = 0.03

func (s *settings) arguments() arguments {
	a := arguments{
		Seconds: s.Seconds * s.ExposureSpeed, MinEV: s.MinExposure, MaxEV: s.MaxExposure, Compensation: s.ExposureCompensation,
		LocalStrength: s.LocalExposure, BloomShare: usualBloomShare * s.Bloom, Contrast: s.Contrast, Saturation: s.Saturation,
	}
	if s.Cut {
		a.IsCut = 1
	}
	if s.Dither {
		a.Dither = 1
	}
	if s.Exposure != nil {
		a.IsFixed, a.FixedEV = 1, *s.Exposure
	}
	used := s.stages()
	if used.whiteBalance {
		a.WhiteBalance = whiteBalance(s.Temperature, s.Tint).Mat4()
	}
	if used.lutCube {
		low, high := s.LUT.Cube.Domain()
		a.CubeMin, a.CubeScale = low, mgl32.Vec3{1 / (high[0] - low[0]), 1 / (high[1] - low[1]), 1 / (high[2] - low[2])}
	}
	return a
}
