package scenefile

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/decalfx"
)

func TestKeyframesMoveTheParametersOfEffects(t *testing.T) {
	scene, warnings, err := loadText(samples(t), string(sampleFile(t, "keyframed.toml")))
	require.NoError(t, err)
	assert.Empty(t, warnings)
	at := func(l decalfx.Listener, move script.Motion, name string, seconds float64) mgl32.Vec4 {
		return param(t, l.Effect, move.At(seconds, script.State{Params: l.Params}).Params, name)
	}
	wall := byName(scene)["wall"].Model.Nodes[0].Parts[0].Material
	motions := scene.EffectMotions[wall]
	require.Len(t, motions, 3)
	assert.Nil(t, motions[0])
	assert.InDelta(t, 0.35, at(wall.Effects[1], motions[1], "edge", 0.5)[0], 1e-6)
	assert.InDelta(t, 0.35, at(wall.Effects[1], motions[1], "edge", 3.5)[0], 1e-6)
	near(t, mgl32.Vec3{3, 1.3, 0.25}, at(wall.Effects[1], motions[1], "glow", 1).Vec3())
	assert.Equal(t, []float32{10, 10, 50}, []float32{
		param(t, wall.Effects[2].Effect, wall.Effects[2].Params, "twist")[0], at(wall.Effects[2], motions[2], "twist", 3.9)[0], at(wall.Effects[2], motions[2], "twist", 9)[0],
	})
	post := scene.PostEffects[0]
	assert.InDelta(t, 1-0.25*0.25*(3-0.5), at(post.Listener, post.Move, "amount", 1)[0], 1e-6)
	rings := byName(scene)["rings"]
	assert.InDelta(t, 4, param(t, rings.Projector.Source.Effect, rings.At(1).Params, "count")[0], 1e-6)

	_, _, err = loadText(samples(t), "version = 1\n[[post_effect]]\nshader = 'invert'\nkeyframes = [{ time = 1, params.amout = 1 }]")
	assert.ErrorContains(t, err, "line 4: post_effect.keyframes.params.amout: unknown key")
}

func TestAnEditKeepsWhatHasNotChangedAndTheLastGoodEffect(t *testing.T) {
	const text = `version = 1
		sky.file = "parts/sky.hdr"
		model = [{ file = "parts/hut.gltf", position = [%d, 0, 0], effects = [{ shader = "mine.toml" }] }]
		shape = [{ type = "box", material.color_map = "parts/tiles.png" }, { type = "sphere", size = %[1]d }]
		light = [{ type = "point" }]
		particles = [{ file = "parts/spray.toml" }]
		material.stone = {}`
	const graph = "version = 1\nnode.s = { kind = 'surface', at = [%d, 0], in.cut = %s }"
	fsys, editing := samples(t), &Editing{}
	load := func(n int, cut string) *Edited {
		fsys["scenes/a.toml"] = &fstest.MapFile{Data: fmt.Appendf(nil, text, n)}
		fsys["scenes/mine.toml"] = &fstest.MapFile{Data: fmt.Appendf(nil, graph, n, cut)}
		edited := editing.Load(fsys, "scenes/a.toml", Config{Warn: func(string) {}}, nil)
		require.NoError(t, edited.Err)
		return edited
	}
	first := load(1, "1")
	assert.Equal(t, []Origin{{"shape", 0}, {"shape", 1}, {"light", 0}, {"model", 0}, {"particles", 0}}, first.Origins)
	for _, cut := range []string{"1", "'nothing'"} {
		next := load(2, cut)
		assert.Equal(t, cut != "1", len(next.Broken) == 1)
		was, now := first.Scene.Things, next.Scene.Things
		assert.Same(t, first.Scene.Sky.Sky, next.Scene.Sky.Sky)
		assert.Same(t, was[0].Model, now[0].Model)
		assert.NotSame(t, was[1].Model, now[1].Model)
		assert.Same(t, was[1].Model.Nodes[0].Parts[0].Mesh, now[1].Model.Nodes[0].Parts[0].Mesh)
		assert.Same(t, was[2].Light, now[2].Light)
		assert.Same(t, was[3].Model, now[3].Model)
		assert.Same(t, was[4].Particles.System, now[4].Particles.System)
	}
	assert.NotSame(t, first.Scene.Things[3].Model, load(2, "0").Scene.Things[3].Model)
}
