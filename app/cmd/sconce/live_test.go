package main

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A white strip, a quarter of a pixel wide and off the pixel's centre, crosses a black picture of 8 pixels a side.
const strip = `version = 1
	sky.color = [0, 0, 0]
	look = { exposure = 0 }
	camera = [{ position = [0, 0, 2], height = 8 }]
	shape = [{ type = "quad", size = [0.25, 9], position = [0.125, 0, 0], material = { color = [1, 1, 1], unlit = true } }]`

func redAt(t *testing.T, path string, at image.Point) float64 {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(readFile(t, path)))
	require.NoError(t, err)
	red, _, _, _ := picture.At(at.X, at.Y).RGBA()
	return float64(red >> 8)
}

func TestLiveFramesAndStillsShowWhatIsThinnerThanAPixel(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.toml", strip)
	const quarter = 137 // as sRGB
	for flags, want := range map[string]float64{
		"": quarter, "--live 32": quarter, "--aa off": 0, "--live 4 --aa fxaa": 0, "--live 4 --disable post": 0,
	} {
		succeed(t, "render a.toml -o a.png --size 8x8 --gi off "+flags)
		assert.InDelta(t, want, redAt(t, "a.png", image.Pt(4, 4)), 12, flags)
	}
}

func TestLiveFramesAreTheSameInEveryRun(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.toml", strip)
	succeed(t, "render a.toml -o %d.pfm --size 8x8 --gi off --live 3 --frames 2")
	succeed(t, "render a.toml -o last.pfm --size 8x8 --gi off --live 4")
	assert.Equal(t, readFile(t, "1.pfm"), readFile(t, "last.pfm"))
}

func TestUnlitColoursEscapeExposureAndEffectsCanCoverTheSky(t *testing.T) {
	t.Chdir(t.TempDir())
	scene := `version = 1
		sky.color = [0, 0, 0]
		camera = [{ name = "eye", position = [0, 0, 2], height = 8 }, { name = "other" }]
		shape = [{ type = "quad", size = 4, material = { color = "#1e1e1e", unlit = true } }]
		`
	write(t, "a.toml", scene)
	for _, flags := range []string{"", "--exposure -30", "--exposure 30", "--live 2 --tone-map neutral"} {
		succeed(t, "render a.toml -o a.png --size 8x8 --gi off "+flags)
		assert.InDelta(t, 30, redAt(t, "a.png", image.Pt(4, 4)), 1, flags)
	}
	for camera, sky := range map[string]float64{"eye": 255, "other": 0} {
		write(t, "a.toml", scene+`post_effect = [{ shader = "invert", everywhere = true, after_tone_mapping = true, cameras = ["`+camera+`"] }]`)
		succeed(t, "render a.toml -o a.png --size 8x8 --gi off --aa off")
		assert.InDelta(t, sky, redAt(t, "a.png", image.Point{}), 1, camera)
	}
}
