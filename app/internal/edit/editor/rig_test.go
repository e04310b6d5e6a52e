package editor

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/document"
	"github.com/sconce3d/sconce/app/widget"
)

// rig is a user at an editor that renders nothing unless it is asked to.
type rig struct {
	*Editor
	*engine.Headless
	t     testing.TB
	dir   string
	drawn map[string]widget.Box // in the last tick
	ended error
}

// folder holds some files, given as names and texts.
func folder(t testing.TB, files ...string) string {
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		require.NoError(t, os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o666))
	}
	return dir
}

func newRig(t testing.TB, dir, name string) *rig {
	r := &rig{t: t, dir: dir, drawn: map[string]widget.Box{}}
	e := engine.New(engine.Config{Warn: func(string) {}})
	var err error
	r.Editor, err = New(e, Config{Store: document.Folder(dir), Name: name, GI: engine.GIOff, Drawn: func(name string, box widget.Box) { r.drawn[name] = box }})
	require.NoError(t, err)
	r.Headless, err = e.Headless(1200, 1000, func(tick *engine.Tick) error {
		clear(r.drawn)
		return r.Tick(tick)
	})
	require.NoError(t, err)
	t.Cleanup(func() {
		r.Doc.Flush()
		r.Release()
	})
	r.ticks(3)
	return r
}

func sceneRig(t testing.TB, scene string, files ...string) *rig {
	return newRig(t, folder(t, append(files, "scene.toml", "version = 1\n"+scene)...), "scene.toml")
}

func (r *rig) ticks(n int) {
	r.t.Helper()
	if r.ended = r.Advance(time.Duration(n) * time.Second / 60); !errors.Is(r.ended, engine.ErrQuit) {
		require.NoError(r.t, r.ended)
	}
}

func (r *rig) find(name string) widget.Box {
	r.t.Helper()
	box, found := r.drawn[name]
	require.True(r.t, found, "%q is not among %q", name, slices.Sorted(maps.Keys(r.drawn)))
	return box
}

func (r *rig) at(name string) mgl32.Vec2 {
	r.t.Helper()
	return r.find(name).At(0.5, 0.5)
}

func (r *rig) point(at mgl32.Vec2) {
	r.Input.Cursor, r.Input.Motion = at, at.Sub(r.Input.Cursor)
	r.ticks(1)
}

func (r *rig) press(button engine.Key, at mgl32.Vec2) {
	r.point(at)
	r.Input.Press(button)
	r.ticks(1)
}

func (r *rig) release(button engine.Key) {
	r.Input.Release(button)
	r.ticks(4)
}

func (r *rig) click(names ...string) {
	r.t.Helper()
	for _, name := range names {
		r.press(engine.MouseLeft, r.at(name))
		r.release(engine.MouseLeft)
	}
}

func (r *rig) drag(from, to mgl32.Vec2) {
	r.press(engine.MouseLeft, from)
	r.point(from.Add(to).Mul(0.5))
	r.point(to)
	r.release(engine.MouseLeft)
}

// keys holds all but the last while it strikes that.
func (r *rig) keys(keys ...engine.Key) {
	for _, key := range keys {
		r.Input.Press(key)
	}
	for _, key := range keys {
		r.Input.Release(key)
	}
	r.ticks(4)
}

func (r *rig) enter(text string) {
	r.Input.Type(text)
	r.ticks(1)
	r.keys(engine.KeyEnter)
}

func (r *rig) fill(name, text string) {
	r.t.Helper()
	r.click(name)
	r.enter(text)
}

func (r *rig) text() string { return string(r.Scene.Bytes()) }

func (r *rig) saved(name string) string {
	text, err := os.ReadFile(filepath.Join(r.dir, name))
	require.NoError(r.t, err)
	return string(text)
}

func (r *rig) requireSound() {
	r.t.Helper()
	_, fault := r.Fault()
	require.NoError(r.t, fault, r.text())
}
