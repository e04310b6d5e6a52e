package gpuscene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/gpu/aabb"
)

// Air is the frame's fog, with every number in its range. What is not finite is left out.
type Air struct {
	asset.Fog
	Volumes []command.FogVolume
	// Bounds is around the volumes.
	Bounds asset.Box
	// Drift is how far the wind has carried the noise, in metres. It is summed so that a new wind does not make it jump.
	Drift   [3]float64
	seconds float64
}

// Foggy reports whether there is any.
func (a *Air) Foggy() bool { return a.Density > 0 || len(a.Volumes) > 0 }

func (a *Air) follow(f *command.Frame) {
	const mostAnisotropy, densest, leastSize = 0.95, 1e4, 1e-6
	share := func(x float32) float32 { return mgl32.Clamp(x, 0, 1) }
	shares := func(c mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{share(c[0]), share(c[1]), share(c[2])} }
	if a.Fog = f.Fog; !precise.Finite(a.Density, a.Color.Len(), a.Anisotropy, a.Height, a.Falloff, a.Noise, a.NoiseSize, a.Wind.Len()) {
		a.Fog = asset.Fog{}
	}
	if precise.Finite(f.Seconds) {
		for axis, speed := range a.Wind {
			a.Drift[axis] += float64(speed) * (float64(f.Seconds) - a.seconds)
		}
		a.seconds = float64(f.Seconds)
	}
	a.Density, a.Color, a.Noise = mgl32.Clamp(a.Density, 0, densest), shares(a.Color), share(a.Noise)
	a.Anisotropy, a.NoiseSize = mgl32.Clamp(a.Anisotropy, -mostAnisotropy, mostAnisotropy), max(a.NoiseSize, leastSize)
	a.Volumes, a.Bounds = a.Volumes[:0], aabb.Empty()
	for _, v := range f.FogVolumes {
		box := asset.Box{Min: mgl32.Vec3{-1, -1, -1}, Max: mgl32.Vec3{1, 1, 1}}.Transformed(v.Transform)
		if v.Density > 0 && box.Finite() && v.Transform.Det() != 0 && precise.Finite(v.Density, v.Color.Len(), v.Noise, v.EdgeFade) {
			v.Density, v.Color, v.Noise, v.EdgeFade = min(v.Density, densest), shares(v.Color), share(v.Noise), share(v.EdgeFade)
			a.Volumes, a.Bounds = append(a.Volumes, v), a.Bounds.Union(box)
		}
	}
}
