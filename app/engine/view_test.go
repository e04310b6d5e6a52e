package engine

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/framebuf"
)

var black mgl32.Vec3

func film(id ID, x float32, target *asset.Target) View {
	view := plain(id, asset.At(x, 0, 0))
	view.Target = target
	return view
}

// The screen sees a monitor at x = 0, which shows one at 10, which shows a wall at 20.
func TestMonitorsRenderOnlyWhenSeenAndAreCurrent(t *testing.T) {
	e := quiet(1)
	near, far := &asset.Target{Width: 8, Height: 8}, &asset.Target{Width: 6, Height: 6}
	e.Place(Still{Model: e.Add(monitor(near)), Transform: wall(0, -1)})
	e.Place(Still{Model: e.Add(monitor(far)), Transform: wall(10, -1)})
	walls := []*Model{e.Add(glowing(red)), e.Add(glowing(green)), e.Add(glowing(blue))}
	h := start(t, e, 8, 8, func(t *Tick) error {
		t.Draw(Draw{Model: walls[t.Index], Transform: wall(20, -1)})
		t.View(plain(1, asset.At(0, 0, 0).Turned(float32(t.Index)*math.Pi, 0)))
		t.View(film(2, 10, near))
		t.View(film(3, 20, far))
		return nil
	})
	for tick, want := range []struct {
		color mgl32.Vec3
		views int
	}{{red, 3}, {black, 1}, {blue, 3}} {
		assert.Equal(t, want.color, seen(t, h, 4)[0], "tick %d", tick)
		assert.Equal(t, want.views, h.Stats().ViewsRendered, "tick %d", tick)
		if tick < 2 {
			require.NoError(t, h.Advance(time.Second))
		}
	}
}

// The left half of the view is red, and the right half is its own picture, so red spreads rightwards.
func TestAViewThatSeesItselfGetsLastFrame(t *testing.T) {
	e := quiet(1)
	target := &asset.Target{Width: 32, Height: 32}
	e.Place(Still{Model: e.Add(glowing(red)), Transform: asset.At(-0.5, 0, -1).Scaled(1, 2, 1)})
	e.Place(Still{Model: e.Add(monitor(target)), Transform: asset.At(0.5, 0, -1).Scaled(1, 2, 1)})
	h := start(t, e, 32, 32, func(t *Tick) error {
		t.View(film(1, 0, target))
		t.Image(Image{Target: target})
		return nil
	})
	assert.Equal(t, []mgl32.Vec3{red, black, black}, seen(t, h, 8, 20, 26))
	assert.Equal(t, []mgl32.Vec3{red, red, black}, seen(t, h, 8, 20, 26))
	assert.Equal(t, []mgl32.Vec3{red, red, red}, seen(t, h, 8, 20, 26))
}

func TestSplitScreenLayersPassesAndUI(t *testing.T) {
	e := quiet(1)
	glass := glowing(blue)
	glass.Nodes[0].Parts[0].Material.AlphaMode = asset.Blend
	e.Place(Still{Model: e.Add(glowing(red)), Transform: wall(0, -3), Layers: 1})
	e.Place(Still{Model: e.Add(glowing(green)), Transform: wall(0, -2), Layers: 2})
	e.Place(Still{Model: e.Add(glass), Transform: wall(0, -1), Layers: 4})
	columns := []struct {
		layers Layers
		skip   Pass
		ui     bool
		want   mgl32.Vec3
	}{
		{1, 0, false, red}, {3, 0, false, green}, {0, 0, false, blue}, {0, PassForward, false, green},
		{3, PassDeferred, false, black}, {1, 0, true, mgl32.Vec3{1, 1, 0}}, {1, PassUI, true, red},
	}
	h := start(t, e, 4*len(columns), 4, func(t *Tick) error {
		for i, column := range columns {
			view, share := plain(ID(i+1), asset.At(0, 0, 0)), 1/float32(len(columns))
			view.Area, view.Layers, view.Skip = Area{float32(i) * share, 0, share, 1}, column.layers, view.Skip|column.skip
			t.View(view)
			if column.ui {
				t.Rect(Rect{View: view.ID, Size: mgl32.Vec2{99, 99}, Color: mgl32.Vec4{1, 1, 0, 1}})
			}
		}
		return nil
	})
	for i, column := range columns {
		assert.Equal(t, []mgl32.Vec3{column.want, column.want}, seen(t, h, 4*i, 4*i+3), "column %d", i)
	}
}

func TestFaultyCommandsAreNamed(t *testing.T) {
	for want, commands := range map[string]func(*Tick){
		"two draws have the id 7":              func(t *Tick) { t.Draw(Draw{ID: 7}); t.Draw(Draw{ID: 7}) },
		"light 1: its parent, 3, must be":      func(t *Tick) { t.Light(Light{ID: 1, Parent: 3}) },
		"the camera of view 2: its Far":        func(t *Tick) { t.View(View{ID: 2, Camera: asset.Camera{Near: 2, Far: 1}}) },
		"there is UI for view 4, but no such ": func(t *Tick) { t.Text(Text{View: 4, Text: "hi"}) },
	} {
		tick := &Tick{engine: quiet(1)}
		assert.ErrorContains(t, tick.run(func(t *Tick) error { commands(t); return nil }, framebuf.Step{}), want)
	}
}
