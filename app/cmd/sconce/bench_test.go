package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
)

func TestBenchPrintsCountersAndMemory(t *testing.T) {
	inWallFolder(t)
	out := succeed(t, "bench wall.gltf --orbit --size 8x8 --frames 2 --sky 0,0,0 --gi off --disable post")
	assert.Regexp(t, `(?s)bytes uploaded +[1-9].*particles alive +0\n.*\ngeometry +[0-9.]+ MiB\n.*GPU memory +[0-9.]+ MiB\n$`, out)
}

func TestAnOrbitMovesALittleEveryFrame(t *testing.T) {
	home := stage.Shot{Camera: asset.Camera{FovY: 1}, Transform: asset.At(1, 2, 3).Turned(2, -0.3)}
	last := orbited(home, 0.5, 0).Transform
	for frame := 1; frame <= orbitSeconds*liveFPS; frame++ {
		now := orbited(home, 0.5, float64(frame)/liveFPS).Transform
		assert.InDelta(t, 0.5, now.Position.Sub(home.Transform.Position).Len(), 1e-5)
		assert.InDelta(t, 0.0131, now.Position.Sub(last.Position).Len(), 1e-4)
		assert.InDelta(t, home.Transform.Forward().Y(), now.Forward().Y(), 1e-5, "it pans, and does not tilt")
		assert.Less(t, now.Forward().Sub(last.Forward()).Len(), float32(0.007))
		last = now
	}
}
