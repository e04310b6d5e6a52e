package scene

import (
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
)

func TestAThingHasItsFilesTintOrTheGames(t *testing.T) {
	r := newRig(t)
	sign := r.load("a.toml", "shape = [{ name = 'sign', type = 'quad', tint = [1, 0.5, 0], material = { color = [1, 1, 1], unlit = true } }]").Place(asset.Transform{}).Find("sign")
	for _, want := range []mgl32.Vec3{{1, 0.5, 0}, {0, 0.25, 1}} {
		r.assertCentre(want)
		sign.SetTint(mgl32.Vec4{0, 0.25, 1, 1})
	}
}

func TestAnEffectReadsAThingsValues(t *testing.T) {
	r := newRig(t)
	r.files["show.wgsl"] = &fstest.MapFile{Data: []byte(`fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		var after = before;
		after.color = decal_mesh().values.xyz;
		return after;
	}`)}
	sign := r.load("a.toml", `shape = [{ name = "sign", type = "quad", values = [1, 0.5, 0, 0], material.unlit = true, effects = [{ shader = "show.wgsl", everywhere = true }] }]`).Place(asset.Transform{}).Find("sign")
	r.assertCentre(mgl32.Vec3{1, 0.5, 0})
	for _, want := range []mgl32.Vec3{{0, 0.25, 1}, {0.5, 1, 0}} {
		sign.SetValues(want.Vec4(0))
		r.assertCentre(want)
	}
}

func TestAProjectorHasItsFilesOpacityOrTheGames(t *testing.T) {
	r := newRig(t)
	r.files["show.wgsl"] = &fstest.MapFile{Data: []byte(`fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		var after = before;
		after.color = vec3f(in.decal.mask);
		return after;
	}`)}
	mark := r.load("a.toml", `shape = [{ type = "quad", material.unlit = true, effects = [{ shader = "show.wgsl" }] }]
		projector = [{ name = "mark", opacity = 0.5 }]`).Place(asset.Transform{}).Find("mark")
	r.assertCentre(mgl32.Vec3{0.5, 0.5, 0.5})
	for _, want := range []float32{0.25, 0, 1} {
		mark.SetOpacity(want)
		r.assertCentre(mgl32.Vec3{want, want, want})
	}
}

// assertCentre plays a tick, and checks the radiance in the middle of a view that looks at the origin along -Z.
func (r *rig) assertCentre(want mgl32.Vec3) {
	r.t.Helper()
	r.KeepRadiance, r.views = true, func() []engine.View {
		return []engine.View{{Transform: asset.At(0, 0, 1), Exposure: new(float32), AA: engine.AAOff, Skip: engine.PassPost}}
	}
	r.ticks(1)
	require.NoError(r.t, r.Render())
	radiance, err := r.Radiance()
	require.NoError(r.t, err)
	assert.InDeltaSlice(r.t, want[:], radiance.Pixels[4*8+4][:], 0.01)
}
