package engine

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/shadowatlas"
)

var (
	red, green, blue = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	// flat sees the square from -1 to 1, along -Z.
	flat = asset.Camera{HalfHeight: 1, Far: 1000}
	// A quad of this size fills it.
	filling = mgl32.Vec3{2, 2, 2}
)

func quiet(rate float64) *Engine { return New(Config{TickRate: rate, Warn: func(string) {}}) }

// hurried has tiny shadows, for games whose lights come and go.
func hurried(rate float64) *Engine {
	return New(Config{TickRate: rate, Warn: func(string) {}, Shadows: shadowatlas.Config{Size: 1024, MaxTile: 128}})
}

// direct turns GI off, unless the game turns it on again.
func direct(game Game) Game {
	return func(t *Tick) error {
		t.GI = GIOff
		return game(t)
	}
}

func start(t *testing.T, e *Engine, width, height int, game Game) *Headless {
	t.Helper()
	h, err := e.Headless(width, height, direct(game))
	require.NoError(t, err)
	t.Cleanup(h.Release)
	return h
}

func glowing(c mgl32.Vec3) *asset.Model {
	m := asset.NewMaterial(c, 1)
	m.Unlit = true
	return asset.NewModel(asset.Quad(), m)
}

func monitor(target *asset.Target) *asset.Model {
	model := glowing(mgl32.Vec3{1, 1, 1})
	model.Nodes[0].Parts[0].Material.BaseColorMap.Target = target
	return model
}

func wall(x, z float32) asset.Transform { return asset.At(x, 0, z).Scaled(filling.Elem()) }

// plain is a view whose colours are those of unlit surfaces.
func plain(id ID, at asset.Transform) View {
	return View{ID: id, Camera: flat, Transform: at, Exposure: new(float32), Skip: PassPost}
}

// seen renders a frame, and returns the primary colour at each of some pixels of its middle row, or black.
func seen(t *testing.T, h *Headless, xs ...int) (colors []mgl32.Vec3) {
	t.Helper()
	require.NoError(t, h.Render())
	picture, err := h.Picture()
	require.NoError(t, err)
	for _, x := range xs {
		colors = append(colors, primary(picture.RGBAAt(x, picture.Rect.Dy()/2)))
	}
	return colors
}

func primary(c color.RGBA) mgl32.Vec3 {
	return mgl32.Vec3{float32(c.R / 170), float32(c.G / 170), float32(c.B / 170)}
}

// distance renders a still of one pixel in a depth view, and returns its metres.
func distance(t *testing.T, h *Headless) float64 {
	t.Helper()
	require.NoError(t, h.RenderStill(t.Context(), 1))
	radiance, err := h.Radiance()
	require.NoError(t, err)
	return float64(radiance.Pixels[0][0])
}
