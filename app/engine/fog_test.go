package engine

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func TestAFogVolumeMovesBetweenTicksAndIsWhiteByDefault(t *testing.T) {
	e := quiet(1)
	sky := asset.UniformSky(green)
	e.Place(Still{Model: e.Add(glowing(red)), Transform: wall(0, -3)})
	h := start(t, e, 64, 64, func(t *Tick) error {
		t.Sky = sky
		t.Draw(Draw{ID: 1, Transform: asset.At(float32(t.Time), 0, -2)})
		t.FogVolume(FogVolume{ID: 1, Parent: 1, Transform: asset.At(-0.875, 0, 0).Scaled(0.125, 2, 0.5), FogVolume: asset.FogVolume{Density: 50}})
		t.View(plain(1, asset.At(0, 0, 0)))
		return nil
	})
	for step := range 3 {
		want := []mgl32.Vec3{red, red, red}
		want[step] = green
		assert.Equal(t, want, seen(t, h, 4, 12, 20))
		require.NoError(t, h.Advance(time.Second/4))
	}
}
