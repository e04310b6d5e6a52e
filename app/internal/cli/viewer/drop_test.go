package viewer

import (
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
)

func TestDroppedScenesReplaceEachOtherAndABadOneEndsNothing(t *testing.T) {
	files := fstest.MapFS{
		"bad.glb": {Data: []byte("no")}, "notes.txt": {},
		"folder/._red.toml": {}, "folder/deep/red.toml": {Data: []byte(wall("#ff0000", "eye"))},
	}
	r := newRig(t, Config{InPage: true, Options: stage.Options{GI: engine.GIOff}})
	drop := func(name string) {
		r.Input.Drop(engine.DroppedFile{FS: files, Name: name})
		r.play(2 * tickTime)
	}
	r.tap(engine.KeyEscape)
	drop("notes.txt")
	assert.Contains(t, r.toast.message, "no .glb")
	drop("bad.glb")
	r.until("the fault shows", func() bool { return r.fault != nil })
	drop("folder")
	assert.Equal(t, "red", r.loaded().seen(1, 46))

	r.hold(time.Second/4, 'W')
	green := filepath.Join(t.TempDir(), "green.toml")
	write(t, green, wall("#00ff00", "other"))
	r.Input.Drop(engine.DroppedFile{Name: "green.toml", Path: green})
	r.until("the next replaces it", func() bool { return r.scene.Name == green })
	assert.Equal(t, "green", r.seen(1, 46))
	assert.Nil(t, r.options.Free, "it is seen through its own camera")
}

func TestTwoFingersZoomAndPan(t *testing.T) {
	var in engine.Input
	in.Size.X, in.Size.Y = 200, 100
	in.Touches[0].Press(mgl32.Vec2{40, 50})
	in.Touches[3].Press(mgl32.Vec2{60, 50})
	in.Touches[3].Move(mgl32.Vec2{80, 50})
	m := readMoves(&in, 0)
	assert.InDelta(t, 2, exp(m.zoom), 1e-5)
	assert.InDelta(t, -0.1, m.pan[0], 1e-6)
}
