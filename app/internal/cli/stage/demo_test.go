package stage

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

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
		th.player = scene.Mount(th.engine)
		red := th.after(100 * time.Millisecond)
		assert.Positive(t, red[0]+red[1], name)
	}
}
