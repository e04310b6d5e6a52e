package limits

// Range is the numbers that a setting takes, with both ends.
type Range struct{ Low, High float64 }

// The ranges of a view's look. Files and flags refuse what is outside them, and the engine clamps it.
var (
	// Exposure, in stops, reaches past what any light needs.
	Exposure = Range{-100, 100}
	// ExposureSpeed goes from minutes to less than a frame.
	ExposureSpeed = Range{0.01, 1000}
	// LocalExposure ends before a brighter pixel could come out darker than its neighbour.
	LocalExposure = Range{0, 2}
	// Bloom ends before a pixel would give away more light than it has.
	Bloom = Range{0, 30}
	// Temperature, in kelvin, goes from a candle's to a blue sky's.
	Temperature = Range{2000, 15000}
	// Tint covers the cast of any white lamp.
	Tint = Range{-1, 1}
	// Contrast goes from nearly flat to nearly two tones.
	Contrast = Range{0.25, 4}
	// Saturation ends where most colours have clipped.
	Saturation = Range{0, 4}
)
