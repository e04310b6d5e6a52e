package engine

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

// FogVolume is local fog, for one tick. Transform, Parent and Teleport are as in [Draw]. The shape runs
// from -1 to 1, so the Transform's Scale is half its size.
type FogVolume struct {
	ID        ID
	Transform asset.Transform
	Parent    ID
	Teleport  bool
	asset.FogVolume
}

// FogVolume adds a box or a ball of fog to [Settings.Fog].
func (t *Tick) FogVolume(v FogVolume) {
	v.Color = orWhite(v.Color)
	t.frame.fogVolumes = track(t, &t.fogVolumes, t.frame.fogVolumes, link{"fog volume", v.ID, v.Parent, v.Teleport}, &v.Transform, v.FogVolume)
}

func orWhite(color mgl32.Vec3) mgl32.Vec3 { return cmp.Or(color, mgl32.Vec3{1, 1, 1}) }

func (in *interpolator) fillFog(previous, latest *frame) {
	was, now, t := previous.settings.Fog, latest.settings.Fog, in.span.Alpha
	now.Color, now.NoiseSize = orWhite(now.Color), cmp.Or(now.NoiseSize, 10)
	if t < 1 && was.Density > 0 && now.Density > 0 {
		now.Density, now.Height, now.Color = mix(was.Density, now.Density, t), mix(was.Height, now.Height, t), mixVec3(orWhite(was.Color), now.Color, t)
	}
	in.Fog, in.FogVolumes = now, in.FogVolumes[:0]
	for i := range latest.fogVolumes {
		was, at := between(in, &in.fogVolumes, previous.fogVolumes, latest.fogVolumes, i)
		volume := latest.fogVolumes[i].what
		volume.Density, volume.Color = mix(was.Density, volume.Density, t), mixVec3(was.Color, volume.Color, t)
		in.FogVolumes = append(in.FogVolumes, command.FogVolume{FogVolume: volume, Transform: at})
	}
}
