package viewer

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/gpu/gputest"
)

func TestHelpFitsAnyWindow(t *testing.T) {
	const statsWidth = 300
	for _, size := range []image.Point{{400, 225}, {240, 400}, {900, 150}, {1000, 400}} {
		screen, err := engine.New(engine.Config{TickRate: TickRate}).Headless(size.X, size.Y, func(t *engine.Tick) error {
			paintHelp(t, t.Input.Points()[0]-statsWidth)
			return nil
		})
		require.NoError(t, err)
		t.Cleanup(screen.Release)
		require.NoError(t, screen.Advance(tickTime))
		require.NoError(t, screen.Render())
		picture, err := screen.Picture()
		require.NoError(t, err)
		gputest.KeepOnFailure(t, "help"+size.String(), picture)

		var painted image.Rectangle
		for y := range size.Y {
			for x := range size.X {
				if picture.RGBAAt(x, y) != picture.RGBAAt(0, 0) {
					painted = painted.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		assert.True(t, painted.In(picture.Rect.Inset(2)), "%v in %v", painted, size)
		if size.X < 1000 {
			assert.Less(t, min(size.X-painted.Dx(), size.Y-painted.Dy()), 12, "it shrinks no more than it must in %v", size)
		} else {
			assert.Less(t, painted.Max.X, size.X-statsWidth, "with room, it stands beside the statistics")
		}
	}
}
