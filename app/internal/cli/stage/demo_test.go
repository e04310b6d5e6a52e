package stage

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/demo"
)

// The demos share one engine, and so its compiled shaders.
func TestEveryDemoShowsSomethingLit(t *testing.T) {
	th := newTheatre(t, openText(t, ""))
	th.options.Disable = engine.FeatureShadows | engine.FeaturePost
	for _, name := range demo.Names() {
		scene := open(t, "demo:"+name)
		for _, view := range scene.Script.Views {
			if view.Target != nil {
				view.Target.Width, view.Target.Height = square.X, square.Y
			}
		}
		th.player.Unmount()
		th.player = scene.Mount(th.engine, th.options)
		shoot := func(debug engine.Debug) []mgl32.Vec3 {
			th.options.Debug = debug
			th.after(100 * time.Millisecond)
			radiance, err := th.Radiance()
			require.NoError(t, err)
			return radiance.Pixels
		}
		depths, things, colours := shoot(engine.DebugDepth), 0, map[mgl32.Vec3]bool{}
		for i, light := range shoot(engine.DebugNone) {
			if depths[i].X() > 0 {
				things, colours[light] = things+1, true
			}
		}
		assert.Greater(t, things, len(depths)/3, "%s is mostly sky", name)
		assert.Greater(t, len(colours), things/2, "%s is dark or flat", name)
	}
}
