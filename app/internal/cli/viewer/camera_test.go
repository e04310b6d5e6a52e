package viewer

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
	"github.com/sconce3d/sconce/gpu/aabb"
)

var (
	unitBox     = asset.Box{Min: mgl32.Vec3{-1, -1, -1}, Max: mgl32.Vec3{1, 1, 1}}
	perspective = asset.Camera{FovY: math.Pi / 2, Near: 0.1}
	flat        = asset.Camera{HalfHeight: 3, Far: 20}
)

// steered returns where a camera, 10 m in front of a box, rests after one second's input.
func steered(lens asset.Camera, motion mgl32.Vec2, scroll float32, keys ...engine.Key) *stage.Shot {
	in := engine.Input{Size: image.Pt(400, 200), PixelsPerPoint: 2, Motion: motion, Scroll: mgl32.Vec2{0, scroll}}
	for _, key := range keys {
		in.Press(key)
	}
	c := newFreeCamera(stage.Shot{Camera: lens, Transform: asset.At(0, 0, 10)}, unitBox)
	c.advance(readMoves(&in, 1), 1.0/TickRate)
	for range 2 * TickRate {
		c.advance(moves{}, 1.0/TickRate)
	}
	return c.advance(moves{}, 0)
}

func assertNear(t *testing.T, want, got mgl32.Vec3) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-3)
}

func TestOrbitKeepsThePivotAhead(t *testing.T) {
	at := steered(perspective, mgl32.Vec2{math.Pi / 2 / orbitPerPoint, 0}, 0, engine.MouseLeft).Transform
	assertNear(t, mgl32.Vec3{-10, 0, 0}, at.Position)
	assertNear(t, mgl32.Vec3{1, 0, 0}, at.Forward())
	assertNear(t, mgl32.Vec3{0, 10, 0}, steered(perspective, mgl32.Vec2{0, 5000}, 0, engine.MouseLeft).Transform.Position)
}

func TestLookTurnsOnTheSpot(t *testing.T) {
	at := steered(perspective, mgl32.Vec2{math.Pi / 2 / lookPerPoint, 0}, 3, engine.MouseRight).Transform
	assertNear(t, mgl32.Vec3{0, 0, 10}, at.Position)
	assertNear(t, mgl32.Vec3{1, 0, 0}, at.Forward())
}

func TestPanKeepsThePivotUnderTheCursor(t *testing.T) {
	// 50 points are half of the screen's height.
	assertNear(t, mgl32.Vec3{-10, 10, 10}, steered(perspective, mgl32.Vec2{50, 50}, 0, engine.MouseMiddle).Transform.Position)
	assertNear(t, mgl32.Vec3{-3, 3, 10}, steered(flat, mgl32.Vec2{50, 50}, 0, engine.MouseLeft, engine.KeyShift).Transform.Position)
}

func TestZoomAndFly(t *testing.T) {
	const halving = math.Ln2 / zoomPerNotch
	assertNear(t, mgl32.Vec3{0, 0, 5}, steered(perspective, mgl32.Vec2{9, 9}, halving).Transform.Position)
	assert.InDelta(t, 1.5, steered(flat, mgl32.Vec2{}, halving).Camera.HalfHeight, 1e-3)
	assertNear(t, mgl32.Vec3{0, 0, 10 - 10*flyPerSecond}, steered(perspective, mgl32.Vec2{}, 0, 'W').Transform.Position)
	assertNear(t, mgl32.Vec3{0, 10 * flyPerSecond * hurry, 10}, steered(perspective, mgl32.Vec2{}, 0, 'E', engine.KeyShift).Transform.Position)
	for _, lens := range []asset.Camera{perspective, flat} {
		for _, scroll := range []float32{-1e6, 1e6} {
			shot := steered(lens, mgl32.Vec2{}, scroll)
			assert.NoError(t, shot.Camera.Validate())
			assert.Less(t, shot.Transform.Position.Len(), float32(11*zoomRange))
		}
	}
}

func TestTakingOverDoesNotTurnTheCamera(t *testing.T) {
	for _, pitch := range []float32{-math.Pi / 2, -1, 0, 0.3, math.Pi / 2} {
		was := asset.At(0, 0, 0).Turned(2.5, pitch)
		c := newFreeCamera(stage.Shot{Camera: perspective, Transform: was}, aabb.Empty())
		now := c.advance(moves{zoom: 1}, 1).Transform
		assert.InDelta(t, 1, mgl32.Abs(now.Rotation.Dot(was.Rotation)), 1e-5, "pitch %v", pitch)
	}
}
