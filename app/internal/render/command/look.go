package command

import "github.com/sconce3d/sconce/app/asset"

// Look is how a view's light becomes its picture: the engine's Look with its defaults filled in, and its
// numbers in range. The zero value stands for [DefaultLook].
type Look struct {
	ExposureCompensation, MinExposure, MaxExposure, ExposureSpeed float32

	LocalExposure, Bloom float32
	Temperature, Tint    float32
	ToneMap              ToneMap
	Contrast, Saturation float32
	LUT                  *asset.LUT
}

// DefaultLook is that of a view which sets nothing.
var DefaultLook = Look{
	MinExposure: -100, MaxExposure: 100, ExposureSpeed: 1, LocalExposure: 1, Bloom: 1, Temperature: 6500, Contrast: 1, Saturation: 1,
}

// ToneMap is a curve from exposed light to displayed colour.
type ToneMap uint8

// The curves.
const (
	ToneMapNatural ToneMap = iota
	ToneMapNeutral
	ToneMapNone
)

var toneMapNames = names[ToneMap]{"natural", "neutral", "none"}

// String returns the curve's name.
func (t ToneMap) String() string { return toneMapNames.of(t) }

// MarshalText writes the curve's name.
func (t ToneMap) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a curve's name.
func (t *ToneMap) UnmarshalText(text []byte) error { return toneMapNames.read(string(text), t) }
