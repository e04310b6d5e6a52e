package scenefile

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

var fogProperties = []property{
	{script.Density, func(v value) mgl32.Vec3 { return white.Mul(v.number(between(0, 1e4), 0)) }},
	{script.FogColor, func(v value) mgl32.Vec3 { return v.color(share, white) }},
}

func (r *reader) readFog(v value) {
	if !v.Present() {
		return
	}
	t := v.table()
	defer t.end()
	t.need("density")
	fog := asset.Fog{
		Anisotropy: t.get("anisotropy").number(between(-0.95, 0.95), 0),
		Height:     t.get("height").number(anyNumber, 0), Falloff: t.get("falloff").number(positive, 0),
		Noise: t.get("noise").number(share, 0), NoiseSize: t.get("noise_size").number(positive, 10), Wind: t.get("wind").vector(),
	}
	if height := t.peek("height"); height.Present() && fog.Falloff == 0 {
		height.fail("fog thins above its height only if it has a falloff")
	}
	t.get("spin").refuse("fog is everywhere, and cannot turn")
	rest, move := r.motion(t, script.State{Color: white.Vec4(1)}, fogProperties, nil)
	fog.Density, fog.Color = rest.Density, rest.Color.Vec3()
	r.scene.Fog = script.Fog{Fog: fog, Move: move}
}

func (r *reader) readFogVolume(t *table) {
	t.need("density")
	volume := &script.FogVolume{Size: white, FogVolume: asset.FogVolume{
		Ball: choice(t.get("type"), map[string]bool{"box": false, "sphere": true}, false), Color: white,
		Noise: t.get("noise").number(share, 0), EdgeFade: t.get("edge_fade").number(share, 0.5),
	}}
	t.get("size").evenly(volume.Size[:], positive, "[x, y, z]")
	r.place(t, &script.Thing{FogVolume: volume}, fogProperties...)
	if r.fogVolumes++; r.fogVolumes > limits.FogVolumes {
		t.fail("the scene has more than the limit of %d fog volumes", limits.FogVolumes)
	}
}
