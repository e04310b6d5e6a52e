package scene

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/scenefile"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

func TestReplacingKeepsThePlacementsThatHaveNotChanged(t *testing.T) {
	r, editing := newRig(t), &scenefile.Editing{}
	read := func(x int) *script.Scene {
		r.save("a.toml", fmt.Sprintf("shape = [{ type = 'box' }, { type = 'box', position = [%d, 0, 0] }, { type = 'sphere', size = %[1]d, position = [0, 0, 20] }]", x))
		edited := editing.Load(r.files, "a.toml", scenefile.Config{}, nil)
		require.NoError(t, edited.Err)
		return edited.Scene
	}
	hit := func(x, z float32) (hit engine.Hit) {
		r.tick(func(t *engine.Tick) { hit, _ = t.Raycast(down(x, z)) })
		return hit
	}
	built := &script.Built[*Thing]{Content: read(3)}
	s := r.Load(built, "a")
	require.NoError(t, s.Wait())
	s.Place(asset.Transform{})
	still, moved, grown := hit(0, 0), hit(3, 0), hit(0, 20)

	require.NoError(t, built.Replace(read(6)))
	assert.Same(t, still.Placement, hit(0, 0).Placement)
	assert.NotNil(t, r.Thing(still))
	assert.Nil(t, hit(3, 0).Placement)
	assert.Same(t, moved.Model, hit(6, 0).Model)
	assert.InDelta(t, 3, hit(0, 20).Point.Y(), 0.01)
	assert.ErrorIs(t, grown.Model.Err(), engine.ErrUnloaded)
	assert.NoError(t, still.Model.Err())

	s.Unload()
	r.ticks(2)
	assert.ErrorIs(t, still.Model.Err(), engine.ErrUnloaded)
	assert.Empty(t, r.byPlacement)
}

func TestKeyframedParametersShowWithNoCompiling(t *testing.T) {
	r := newRig(t)
	r.files["dye.wgsl"] = &fstest.MapFile{Data: []byte(`struct Params {
			light: f32,
		}
		fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface { return DecalSurface(vec3f(), 1.0, before.normal, 1.0, vec3f(params.light, 0.0, 0.0), 0.0); }
		fn post(in: DecalPixel) -> vec3f { return vec3f(in.color.r, params.light, 0.0); }`)}
	in := r.load("a.toml", `look = { exposure = 0, tone_map = "none", aa = "off", bloom = 0 }
		camera = [{ position = [0, 0, 1] }]
		post_effect = [{ shader = "dye.wgsl", everywhere = true, keyframes = [{ time = 4, params.light = 1 }] }]
		shape = [{ type = "quad", size = 9, effects = [{ shader = "dye.wgsl", everywhere = true, keyframes = [{ time = 2, params.light = 1 }] }] }]`).Place(asset.Transform{})
	r.views, in.Paused = in.Views, true
	var compiled []int
	for _, seconds := range []float64{0.5, 1.5} {
		in.Time = seconds
		r.ticks(1)
		require.NoError(t, r.Render())
		picture, err := r.Picture()
		require.NoError(t, err)
		c := picture.RGBAAt(4, 4)
		got := asset.SRGB(uint32(c.R)<<16 | uint32(c.G)<<8)
		assert.InDeltaSlice(t, []float64{seconds / 2, seconds / 4}, got[:2], 0.015)
		compiled = append(compiled, r.Stats().Compiled)
	}
	assert.Equal(t, compiled[0], compiled[1])
}
