package engine

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// bustle is a game in which models, placements, draws, lights, views and UI come and go.
// Everything that it makes is gone again by the end of each period.
func bustle(e *Engine, period uint64) Game {
	random := rand.New(rand.NewPCG(1, 2))
	somewhere := func() asset.Transform { return asset.At(random.Float32()-0.5, random.Float32()-0.5, -2) }
	var crate, screen *Model
	var placed *Placement
	var target *asset.Target
	return func(t *Tick) error {
		t.View(View{ID: 1})
		switch phase := t.Index % period; {
		case phase == 0:
			material := asset.NewMaterial(mgl32.Vec3{random.Float32(), 1, 1}, 0.5)
			material.EmissiveMap.Image = image.NewNRGBA(image.Rect(0, 0, 4, 4))
			target = &asset.Target{Width: 2 + random.IntN(6), Height: 4}
			crate, screen = e.Add(asset.NewModel(asset.Cube(), material)), e.Add(monitor(target))
			placed = e.Place(Still{Model: screen, Transform: somewhere()})
			t.Sky = asset.UniformSky(mgl32.Vec3{0.1, 0.1, random.Float32()})
		case phase < period/4:
			for i := range uint64(random.IntN(8)) {
				id := ID(t.Index/3*8 + i + 1)
				t.Draw(Draw{ID: id, Model: crate, Transform: somewhere()})
				t.Light(Light{ID: id, Parent: id, Transform: asset.At(0, 0, 1), Light: asset.Light{Color: red, Intensity: 1, Range: 3}})
			}
			t.View(View{ID: ID(2 + t.Index/5), Target: target, Transform: asset.At(0, 0, 1)})
			t.Text(Text{Text: fmt.Sprint(t.Index), Size: 6})
		case phase == period/4:
			e.Remove(placed)
			e.Unload(crate)
			e.Unload(screen)
		}
		return nil
	}
}

func TestEveryRunGivesTheSamePixels(t *testing.T) {
	play := func() (pixels []uint8) {
		e := hurried(30)
		h := start(t, e, 24, 24, bustle(e, 40))
		for range 20 {
			require.NoError(t, h.Advance(time.Second/70))
			require.NoError(t, h.Render())
			picture, err := h.Picture()
			require.NoError(t, err)
			pixels = append(pixels, picture.Pix...)
		}
		return pixels
	}
	first := play()
	assert.NotEqual(t, first[:24*24*4], first[len(first)-24*24*4:])
	assert.Equal(t, first, play())
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	e := quiet(60)
	model := e.Add(glowing(red))
	h := start(t, e, 1, 1, func(t *Tick) error {
		for id := range ID(100) {
			t.Draw(Draw{ID: id, Model: model, Transform: asset.At(float32(t.Time), 0, 0)})
			t.Light(Light{ID: id, Parent: id})
		}
		t.View(View{ID: 1})
		t.Text(Text{View: 1, Text: "hello"})
		return nil
	})
	require.NoError(t, h.Advance(time.Second))
	var err error
	assert.Zero(t, testing.AllocsPerRun(20, func() {
		if err = h.Advance(time.Second / 50); err == nil {
			err = h.presenter.interpolator.fill(h.span, h.Input.Size, h.presenter.uploads.shown)
		}
	}))
	assert.NoError(t, err)
}

func TestAShortPressReachesOneTick(t *testing.T) {
	var shared sharedInput
	var polled Input
	polled.Press('W')
	polled.Motion = mgl32.Vec2{1, 0}
	shared.put(&polled)
	polled.Release('W')
	polled.Press(KeyLeft)
	polled.Motion = mgl32.Vec2{2, 1}
	shared.put(&polled)
	first, second := shared.take(), shared.take()
	assert.True(t, first.Pressed('W') && first.Held('W') && first.Released('W'))
	assert.Equal(t, mgl32.Vec2{3, 1}, first.Motion)
	assert.False(t, second.Pressed('W') || second.Held('W') || second.Pressed(KeyLeft))
	assert.Equal(t, float32(-1), second.Axis(KeyLeft, KeyRight))
	assert.Zero(t, second.Motion)
}
