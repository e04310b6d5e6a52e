//go:build !headless

package main

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/check/xtest"
	"github.com/sconce3d/sconce/app/widget"
)

// artist plays the user of an editor in a real window. She sees what it draws, and waits for it to notice what she does.
type artist struct {
	*xtest.Server
	t      *testing.T
	window uint32

	mutex            sync.Mutex
	drawing, drawn   map[string]widget.Box
	lifts            int
	ticks, lastInput uint64
}

func (a *artist) watch(game engine.Game) engine.Game {
	return func(t *engine.Tick) error {
		a.drawing = map[string]widget.Box{}
		err := game(t)
		a.mutex.Lock()
		defer a.mutex.Unlock()
		a.drawn, a.ticks = a.drawing, t.Index
		if t.Input.Released(engine.MouseLeft) || t.Input.Released(engine.KeyEnter) || t.Input.Released(engine.KeyControl) {
			a.lifts, a.lastInput = a.lifts+1, t.Index
		}
		return err
	}
}

func (a *artist) until(what string, holds func() bool) {
	a.t.Helper()
	require.Eventually(a.t, func() bool {
		a.mutex.Lock()
		defer a.mutex.Unlock()
		return a.ticks > a.lastInput+2 && holds()
	}, xtest.Patience, 5*time.Millisecond, what)
}

// do runs some of xdotool's commands, and waits until they have let a button or a key up.
func (a *artist) do(format string, args ...any) {
	a.t.Helper()
	a.mutex.Lock()
	before := a.lifts
	a.mutex.Unlock()
	a.Do(format, args...)
	a.until(format, func() bool { return a.lifts > before })
}

func (a *artist) find(name string) (at mgl32.Vec2) {
	a.t.Helper()
	a.until(name, func() bool {
		at = a.drawn[name].At(0.5, 0.5)
		return a.drawn[name] != widget.Box{}
	})
	return at
}

func (a *artist) moveTo(at mgl32.Vec2) string {
	return fmt.Sprintf("mousemove --window %d %.0f %.0f", a.window, at[0], at[1])
}

func (a *artist) click(names ...string) {
	a.t.Helper()
	for _, name := range names {
		a.do("%s click 1", a.moveTo(a.find(name)))
	}
}

func (a *artist) drag(from, to mgl32.Vec2) {
	a.t.Helper()
	a.do("%s mousedown 1 %s mouseup 1", a.moveTo(from), a.moveTo(to))
}

func (a *artist) keys(keys string) { a.do("key --delay 0 %s", keys) }

func TestAnArtistCutsAGlowingHoleInARealWindow(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("hole.toml", []byte(`version = 1
sky.color = [0, 1, 0] # shows through
look = { exposure = 0, aa = "off", bloom = 0, local_exposure = 0 }
camera = [{ position = [0, 1.25, 4] }]
`), 0o666))
	a := &artist{Server: xtest.Start(t), t: t}
	var ended error
	var running sync.WaitGroup
	running.Go(func() {
		command := &editCommand{Scene: "hole.toml", Size: size{760, 520}, GI: engine.GIOff, Quality: engine.QualityLowest}
		ended = command.edit(&console{Context: t.Context(), out: io.Discard, err: io.Discard}, func(name string, box widget.Box) { a.drawing[name] = box }, a.watch)
	})
	t.Cleanup(running.Wait)
	a.window = a.Focus("hole.toml")

	a.click("Add", "Wall", "Add##hole.toml:shape.0.effects", "New graph", "Add", "Point light", "Add", "Projector")
	handle := a.find("handle X")
	a.drag(handle, handle.Add(mgl32.Vec2{a.height() / 4, 0}))
	mask := a.find("decal > mask")
	a.drag(mask, a.find("surface < cut"))
	a.drag(mask, mask.Add(mgl32.Vec2{50, -30}))
	a.keys("r a m p Return")
	a.click("effect.toml:node.ramp.stops.1.value", "picker hex")
	a.keys("f f 0 0 0 0 Return")
	a.click("picker gain")
	a.keys("9 Return")
	a.click("graph")
	a.drag(a.find("ramp > value"), a.find("surface < emissive"))

	saved := func() string {
		a.keys("ctrl+s")
		return string(readFile(t, "effect.toml"))
	}
	a.keys("ctrl+z")
	assert.NotContains(t, saved(), "emissive")
	a.keys("ctrl+y")
	a.Close(a.window)
	a.click("Cancel")
	assert.Contains(t, saved(), "emissive")
	a.Close(a.window)
	running.Wait()
	require.NoError(t, ended)

	// The drag was of about 0.85 m. The hole's radius is 0.6 m, and the projector's 1 m.
	succeed(t, "render hole.toml -o hole.png --size 66x66 --samples 1 --gi off --disable shadows")
	picture, err := png.Decode(bytes.NewReader(readFile(t, "hole.png")))
	require.NoError(t, err)
	at := func(x float64) (red, green float64) {
		r, g, _, _ := picture.At(33+int(x*20), 33).RGBA()
		return float64(r) / 0xffff, float64(g) / 0xffff
	}
	holeRed, holeGreen := at(0.85)
	rimRed, rimGreen := at(0.15)
	wallRed, wallGreen := at(-1.3)
	assert.Greater(t, holeGreen, holeRed+0.5, "the sky shows")
	assert.Greater(t, rimRed, rimGreen+0.05, "the rim glows")
	assert.Greater(t, wallRed, holeRed+0.2, "the lamp lights the rest")
	assert.Greater(t, wallGreen, wallRed)
	assert.Contains(t, string(readFile(t, "hole.toml")), "# shows through")
}

func (a *artist) height() (points float32) {
	a.until("the viewport", func() bool {
		points = a.drawn["viewport"].H
		return true
	})
	return points
}
