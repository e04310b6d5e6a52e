package scene

import (
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
)

// rig is a game of ten ticks a second.
type rig struct {
	*World
	*engine.Headless
	t        *testing.T
	files    fstest.MapFS
	warnings sync.Map
	views    func() []engine.View
	// after runs once, after the world has played.
	after func(*engine.Tick)
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, files: fstest.MapFS{}, views: func() []engine.View { return nil }}
	e := engine.New(engine.Config{TickRate: 10, Warn: func(message string) { r.warnings.Store(message, true) }})
	r.World = NewWorld(e)
	var err error
	r.Headless, err = e.Headless(8, 8, func(tick *engine.Tick) error {
		tick.GI = engine.GIOff
		err := r.Play(tick, r.views()...)
		if r.after != nil {
			r.after(tick)
			r.after = nil
		}
		return err
	})
	require.NoError(t, err)
	require.NoError(t, r.Advance(0))
	t.Cleanup(r.Headless.Release)
	return r
}

func (r *rig) save(name, text string) {
	was := r.files[name]
	if r.files[name] = (&fstest.MapFile{Data: []byte("version = 1\n" + text)}); was != nil {
		r.files[name].ModTime = was.ModTime.Add(time.Second)
	}
}

func (r *rig) load(name, text string) *Scene {
	r.save(name, text)
	s := r.Load(r.files, name)
	require.NoError(r.t, s.Wait())
	return s
}

func (r *rig) ticks(n int) {
	r.t.Helper()
	require.NoError(r.t, r.Advance(time.Duration(n)*time.Second/10))
}

func (r *rig) tick(after func(*engine.Tick)) {
	r.t.Helper()
	r.after = after
	r.ticks(1)
}

func down(x, z float32) engine.Ray {
	return engine.Ray{Origin: mgl32.Vec3{x, 50, z}, Direction: mgl32.Vec3{0, -1, 0}}
}

// at plays a tick, and returns the thing that is seen from above at a place.
func (r *rig) at(x, z float32) (thing *Thing) {
	r.t.Helper()
	r.tick(func(t *engine.Tick) {
		hit, _ := t.Raycast(down(x, z))
		thing = r.Thing(hit)
	})
	return thing
}

func near(t *testing.T, want, got mgl32.Vec3) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-4, "%v", got)
}
