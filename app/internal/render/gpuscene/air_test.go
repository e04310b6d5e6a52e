package gpuscene

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

func TestNoiseGoesOnFromWhereItWasWhenTheWindChanges(t *testing.T) {
	var air Air
	air.follow(&command.Frame{Seconds: 100, Fog: asset.Fog{Density: 1, Wind: mgl32.Vec3{2, 0, 0}}})
	air.follow(&command.Frame{Seconds: 101, Fog: asset.Fog{Density: 1, Wind: mgl32.Vec3{0, 0, 3}}})
	if want := [3]float64{200, 0, 3}; air.Drift != want {
		t.Errorf("the noise has drifted by %v, want %v", air.Drift, want)
	}
}
