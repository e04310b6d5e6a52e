package viewer

import (
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
)

const tickTime = time.Second / TickRate

// rig is a viewer with no window.
type rig struct {
	*Viewer
	*engine.Headless
	t        *testing.T
	warnings sync.Map
}

func newRig(t *testing.T, config Config) *rig {
	r := &rig{t: t}
	config.Warn = func(message string) { r.warnings.Store(message, true) }
	e := engine.New(engine.Config{TickRate: TickRate, Warn: config.Warn})
	r.Viewer = New(e, config)
	t.Cleanup(r.Viewer.Close)
	var err error
	r.Headless, err = e.Headless(64, 48, r.Tick)
	require.NoError(t, err)
	t.Cleanup(r.Headless.Release)
	return r
}

func (r *rig) play(d time.Duration) {
	r.t.Helper()
	require.NoError(r.t, r.Advance(d))
}

// until plays on while the viewer works in the background.
func (r *rig) until(what string, holds func() bool) {
	r.t.Helper()
	for start := time.Now(); !holds(); time.Sleep(time.Millisecond) {
		require.Less(r.t, time.Since(start), time.Minute, what)
		r.play(tickTime)
	}
}

func (r *rig) loaded() *rig {
	r.until("the scene loads", func() bool { return r.scene != nil })
	return r
}

// hold presses keys together, and lets them go after a time.
func (r *rig) hold(d time.Duration, keys ...engine.Key) {
	for _, key := range keys {
		r.Input.Press(key)
	}
	r.play(d)
	for _, key := range keys {
		r.Input.Release(key)
	}
}

func (r *rig) tap(keys ...engine.Key) { r.hold(tickTime, keys...) }

// seen names the strongest channel of a pixel.
func (r *rig) seen(x, y int) string {
	r.t.Helper()
	require.NoError(r.t, r.Render())
	picture, err := r.Picture()
	require.NoError(r.t, err)
	c := picture.RGBAAt(x, y)
	for name, lead := range map[string]int{"red": int(c.R) - int(max(c.G, c.B)), "green": int(c.G) - int(max(c.R, c.B))} {
		if lead > 100 {
			return name
		}
	}
	return "neither"
}

// wall is a scene whose camera sees nothing but one colour.
func wall(color, camera string) string {
	return fmt.Sprintf(`version = 1
		[[shape]]
		type = "quad"
		size = [50, 50]
		material = { color = %q, unlit = true }
		[[camera]]
		name = %q
		position = [0, 0, 4]`, color, camera)
}

func write(t *testing.T, name, text string) {
	t.Helper()
	require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
}
