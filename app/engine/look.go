package engine

import (
	"cmp"
	"fmt"
	"io"
	"math"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/format/cubefile"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

// Look is a view's exposure, bloom, tone mapping and colour grading, applied in the order of the fields. The zero value
// is the default look. Fields for which 0 is a valid setting are pointers, where nil means the default; the engine does
// not keep them. Numbers are interpolated between ticks, and clamped to their ranges.
type Look struct {
	// MinExposure and MaxExposure limit automatic exposure, in stops like [View.Exposure]. Set MaxExposure to keep
	// nights dark; it wins if the two conflict. Default: no limits, except at night under a physical sky.
	MinExposure, MaxExposure *float32
	// ExposureCompensation is stops to add to the automatic exposure, after its bounds.
	ExposureCompensation float32
	// ExposureSpeed multiplies the rate at which it adapts, from 0.01 to 1000. Default: 1.
	ExposureSpeed float32
	// LocalExposure is the most that local exposure brightens shadows and darkens highlights, from 0 to 2 stops.
	// Default: 1.
	LocalExposure *float32
	// Bloom scales the strength of bloom, from 0 to 30. Default: 1.
	Bloom *float32
	// Temperature is the white balance: the light that is shown as white, from 2000 to 15000 kelvin.
	// More makes the picture warmer. Default: 6500.
	Temperature float32
	// Tint shifts the white balance, from -1 for a greener picture to 1 for a more magenta one.
	Tint float32
	// ToneMap defaults to [ToneMapNatural].
	ToneMap ToneMap
	// Saturation goes from 0, which is grey, to 4. Default: 1.
	Saturation *float32
	// Contrast is the slope at middle grey, from 0.25 to 4. Black and white stay. Default: 1.
	Contrast float32
	// LUT, if not nil, maps the displayed colours. It is uploaded anew when the pointer changes.
	LUT *asset.LUT
}

// ToneMap is a curve from exposed light to displayed colour. It has String, MarshalText and UnmarshalText.
type ToneMap = command.ToneMap

// The curves.
const (
	ToneMapNatural = command.ToneMapNatural // keeps dark tones and hues, and takes bright colours gently to white
	ToneMapNeutral = command.ToneMapNeutral // Khronos PBR Neutral: true base colours in studio light, and deep shade
	ToneMapNone    = command.ToneMapNone    // each channel is clipped at 1
)

// LoadLUT reads a .cube file, with a 3D table, a 1D one, or both.
func LoadLUT(path string) (*asset.LUT, error) { return loadFile(path, ReadLUT) }

// ReadLUT is like [LoadLUT], for a file that is open.
func ReadLUT(file io.Reader) (*asset.LUT, error) { return cubefile.Read(file) }

func (l *Look) check() error {
	if l.ToneMap > ToneMapNone {
		return fmt.Errorf("there is no tone map number %d", l.ToneMap)
	}
	if l.LUT != nil {
		if err := l.LUT.Validate(); err != nil {
			return fmt.Errorf("its LUT: %w", err)
		}
	}
	return nil
}

// resolved fills in the defaults. A number that is not finite becomes NaN, for [sees] to find.
func (l *Look) resolved() command.Look {
	within := func(r limits.Range, x float32) float32 {
		if !precise.Finite(x) {
			return float32(math.NaN())
		}
		return min(max(x, float32(r.Low)), float32(r.High))
	}
	usual := command.DefaultLook
	return command.Look{
		MinExposure:          within(limits.Exposure, *cmp.Or(l.MinExposure, &usual.MinExposure)),
		MaxExposure:          within(limits.Exposure, *cmp.Or(l.MaxExposure, &usual.MaxExposure)),
		ExposureCompensation: within(limits.Exposure, l.ExposureCompensation),
		ExposureSpeed:        within(limits.ExposureSpeed, cmp.Or(l.ExposureSpeed, usual.ExposureSpeed)),
		LocalExposure:        within(limits.LocalExposure, *cmp.Or(l.LocalExposure, &usual.LocalExposure)),
		Bloom:                within(limits.Bloom, *cmp.Or(l.Bloom, &usual.Bloom)),
		Temperature:          within(limits.Temperature, cmp.Or(l.Temperature, usual.Temperature)),
		Tint:                 within(limits.Tint, l.Tint),
		ToneMap:              l.ToneMap,
		Saturation:           within(limits.Saturation, *cmp.Or(l.Saturation, &usual.Saturation)),
		Contrast:             within(limits.Contrast, cmp.Or(l.Contrast, usual.Contrast)),
		LUT:                  l.LUT,
	}
}

func numbersOf(l *command.Look) [10]*float32 {
	return [...]*float32{
		&l.MinExposure, &l.MaxExposure, &l.ExposureCompensation, &l.ExposureSpeed, &l.LocalExposure,
		&l.Bloom, &l.Temperature, &l.Tint, &l.Saturation, &l.Contrast,
	}
}

func mixLook(a, b command.Look, t float32) command.Look {
	before := numbersOf(&a)
	for i, x := range numbersOf(&b) {
		*x = mix(*before[i], *x, t)
	}
	return b
}

func finiteLook(l *command.Look) bool {
	for _, x := range numbersOf(l) {
		if !precise.Finite(*x) {
			return false
		}
	}
	return true
}
