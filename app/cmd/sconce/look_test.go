package main

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func firstRed(t *testing.T, path string) uint32 {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(readFile(t, path)))
	require.NoError(t, err)
	red, _, _, _ := picture.At(0, 0).RGBA()
	return red >> 8
}

func TestFlagsChangeTheScenesLook(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.toml", "version = 1\nsky.color = [0.25, 0.25, 0.25]\nlook = { max_exposure = 0, exposure_compensation = 1, tone_map = 'neutral' }")
	write(t, "negative.cube", "LUT_1D_SIZE 2\n1 1 1\n0 0 0")
	for flags, want := range map[string]float64{
		"":                                    180.7, // 0.5 - 0.04, as sRGB
		"--tone-map none":                     187.5,
		"--exposure-compensation 0":           126.4,
		"--tone-map none --lut negative.cube": 255 - 187.5,
	} {
		succeed(t, "render a.toml -o a.png --size 4x4 --gi off --local-exposure 0 --bloom 0 "+flags)
		assert.InDelta(t, want, firstRed(t, "a.png"), 1, flags)
	}
}

func TestAFadeShowsInAFilm(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.toml", `version = 1
		sky.color = [0, 0, 0]
		camera = [{ position = [0, 0, 2] }]
		shape = [{ type = "quad", size = 9 }]
		light = [{ type = "point", position = [0, 0, 2], intensity = 20, repeat = "once", keyframes = [{ time = 0.03, intensity = 1 }] }]`)
	succeed(t, "render a.toml -o %d.png --size 4x4 --gi off --frames 2")
	assert.Less(t, firstRed(t, "1.png"), firstRed(t, "0.png")/2)
}
