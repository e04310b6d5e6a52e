package srgb_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/gpu/srgb"
)

func TestEncodeUndoesDecode(t *testing.T) {
	for level := range 256 {
		assert.InDelta(t, level, 255*srgb.Encode(srgb.Decode(float64(level)/255)), 1e-9)
	}
}

func TestParseTakesOnlySixDigitsAfterAHash(t *testing.T) {
	linear, ok := srgb.Parse("#FF8008")
	assert.True(t, ok)
	assert.InDeltaSlice(t, []float32{1, 0.21586, 0.00243}, linear[:], 1e-5)
	for _, text := range []string{"", "ff8008", "#f80", "#ff800800", "#+f8008", "#ff80_8", "#gg8008"} {
		_, ok := srgb.Parse(text)
		assert.False(t, ok, text)
	}
}
