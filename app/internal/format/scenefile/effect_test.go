package scenefile

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/decalfx"
)

// param returns what a shader is given for one of its parameters.
func param(t *testing.T, effect *decalfx.Effect, values decalfx.Params, name string) mgl32.Vec4 {
	t.Helper()
	for _, p := range effect.Params() {
		if p.Name == name {
			return values.Value(p)
		}
	}
	require.Fail(t, "no such parameter", name)
	return mgl32.Vec4{}
}

func TestTheEffectsSampleMeansTheSameHoweverItIsSaved(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"clean": strings.Clone,
		"from Windows": func(text string) string {
			return "\ufeff" + strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n", "parts/", `parts\\`).Replace(text)
		},
	} {
		t.Run(name, func(t *testing.T) {
			fsys := folder(t)
			for _, shader := range []string{"scenes/parts/dye.wgsl", "scenes/parts/rings.wgsl"} {
				fsys[shader].Data = []byte(save(string(fsys[shader].Data)))
			}
			scene, warnings, err := loadText(fsys, save(string(sampleFile(t, "effects.toml"))))
			require.NoError(t, err)
			assert.Empty(t, warnings)
			things := byName(scene)
			checkSampleProjectors(t, things)
			checkSampleEffects(t, scene, things)
		})
	}
}

func checkSampleProjectors(t *testing.T, things map[string]*script.Thing) {
	drill, hole := things["drill"], decalfx.Layers(things["wall"].Layers)
	assert.Equal(t, decalfx.Projector{
		WorldFromShape: mgl32.Scale3D(0.5, 0.5, 1), Layers: hole, Order: -2, EdgeFade: 0.5,
		AngleFade: decalfx.AngleFade{StartRadians: math.Pi / 4, EndRadians: math.Pi / 2},
		Source:    decalfx.Source{UVs: true, Region: mgl32.Vec4{0.25, 0, 0.75, 1}, Color: white.Vec4(1)},
	}, *drill.Projector)
	now := drill.At(3)
	near(t, mgl32.Vec3{-0.75, 0.75, 0}, now.Transform.Position)
	assert.Equal(t, mgl32.Vec4{1, 0.5, 1, 1}, now.Color)
	assert.EqualValues(t, 0.25, now.Fade)

	assert.Equal(t, decalfx.Projector{WorldFromShape: mgl32.Ident4(), Shape: decalfx.Sphere, Layers: 1, EdgeFade: 1}, *things["swell"].Projector)
	lens := things["lens"].Projector
	near(t, mgl32.Vec3{1.5, 0.75, 0}, things["lens"].At(0).Transform.Position)
	assert.EqualValues(t, 0.25, lens.Fade)
	assert.Equal(t, 1|things["hut"].Model.Nodes[1].Layers, lens.Reaches)
	assert.Equal(t, mgl32.Vec4{3}, param(t, lens.Source.Effect, lens.Source.Params, "count"))

	poster, puddle := things["poster"].Projector, things["puddle"].Projector
	assert.True(t, poster.Paint.Color && poster.Paint.Normals != nil && poster.Paint.Roughness == 0)
	assert.Equal(t, mgl32.Vec4{1, 0, 0, 1}, poster.Source.Color)
	assert.Zero(t, poster.Layers|poster.Reaches)
	assert.True(t, !puddle.Paint.Color && puddle.Paint.Roughness > 0 && puddle.Paint.Roughness < 0.01)
	assert.Same(t, poster.Source.Image, puddle.Source.Image)
}

func checkSampleEffects(t *testing.T, scene *script.Scene, things map[string]*script.Thing) {
	require.Len(t, scene.PostEffects, 2)
	invert, dye := scene.PostEffects[0], scene.PostEffects[1]
	assert.Equal(t, []bool{true, false, false, true}, []bool{invert.AfterToneMapping, invert.ShowThrough, dye.AfterToneMapping, dye.ShowThrough})
	assert.EqualValues(t, 1<<invert.Layer|1<<dye.Layer, things["lens"].Projector.Layers)
	assert.Equal(t, mgl32.Vec4{0.75}, param(t, invert.Effect, invert.Params, "amount"))
	near(t, mgl32.Vec3{0.21586, 0.52712, 1}, param(t, dye.Effect, dye.Params, "tint").Vec3())
	assert.Equal(t, mgl32.Vec4{1, 0}, param(t, dye.Effect, dye.Params, "shift"))

	wall := materialOf(things["wall"]).Effects
	require.Len(t, wall, 2)
	assert.True(t, wall[0].Volume && wall[0].Image != nil)
	assert.EqualValues(t, things["wall"].Layers, 1<<wall[0].Layer)
	assert.Equal(t, mgl32.Vec4{3, 3, 3}, param(t, wall[0].Effect, wall[0].Params, "glow"))
	assert.Equal(t, decalfx.Listener{Effect: dye.Effect, MaxMove: 1}, wall[1])
	assert.Equal(t, mgl32.Vec4{1, 0.2, 0.2}, param(t, dye.Effect, wall[1].Params, "tint"))
	assert.EqualValues(t, 0.25, materialOf(things["floor"]).Effects[0].MaxMove)
}

func TestAModelsPartsAreChosenByNameAndItsOtherPlacesStayPlain(t *testing.T) {
	scene, things := mustLoad(t, string(sampleFile(t, "effects.toml")))
	hut, plain := things["hut"].Model, things["plain hut"].Model
	require.NoError(t, hut.Validate())
	hole, inside := decalfx.Layers(things["wall"].Layers), decalfx.Layers(1<<scene.PostEffects[1].Layer)
	type look struct {
		layers  decalfx.Layers
		effects string
	}
	looks := func(model *asset.Model) map[string]look {
		found := map[string]look{}
		for _, node := range model.Nodes {
			for _, part := range node.Parts {
				l := look{layers: node.Layers}
				for _, listener := range part.Material.Effects {
					l.effects += listener.Effect.Name() + " "
				}
				found[node.Name+" "+part.Material.Name] = l
			}
		}
		return found
	}
	const dye = "parts/dye.wgsl "
	assert.Equal(t, map[string]look{
		"Hut Brick": {hole, dye + "cutout.wgsl "}, "Hut Wood": {0, dye}, "Tree Wood": {0, dye},
		"Door.001 Wood": {inside, dye + dye}, "Knob Wood": {inside, dye + dye},
	}, looks(hut))
	assert.Equal(t, map[string]look{"Hut Brick": {}, "Hut Wood": {}, "Tree Wood": {}, "Door.001 Wood": {}, "Knob Wood": {}}, looks(plain))
	assert.Same(t, hut.Nodes[1].Parts[0].Material, hut.Nodes[2].Parts[0].Material)

	// The hut's wood has a node of its own now, and must still lean with the bricks.
	poser := asset.NewPoser(hut)
	poser.Set(things["hut"].Animation.At(1))
	assert.Equal(t, []float32{0.5}, poser.Weights(len(hut.Nodes)-1))
	assert.Len(t, plain.Clips[0].Channels, 1)
}

func TestAnEffectThatNothingDrivesIsOneWarning(t *testing.T) {
	text, _ := faultyText(dye + dye + "[[projector]]|layers = ['lens']|reaches = ['default']|!")
	_, warnings, err := loadText(folder(t), text)
	require.NoError(t, err)
	assert.Equal(t, []string{`line 2: post_effect.layer: no projector writes to the layer "default"`}, warnings)
}

func TestADecalWhoseOnlyMapIsMissingDrivesNothing(t *testing.T) {
	scene, warnings, err := loadText(folder(t), "version = 1\ndecal = [{ normal_map = 'gone.png' }]")
	require.NoError(t, err)
	assert.Len(t, warnings, 1)
	assert.Nil(t, scene.Things[0].Projector)
}

func TestADividedBoxIsClosedAndHasTheSameFaces(t *testing.T) {
	whole, mesh := asset.Cube(), divided(asset.Cube(), 7)
	require.NoError(t, mesh.Validate())
	assert.Len(t, mesh.Indices, 49*len(whole.Indices))
	edges := map[[2]mgl32.Vec3]bool{}
	for i, index := range mesh.Indices {
		at := func(step int) mgl32.Vec3 { return mesh.Positions[mesh.Indices[i-i%3+(i+step)%3]] }
		edges[[2]mgl32.Vec3{at(0), at(1)}] = true
		near(t, mesh.Normals[index], at(1).Sub(at(0)).Cross(at(2).Sub(at(0))).Mul(49))
	}
	for edge := range edges {
		require.True(t, edges[[2]mgl32.Vec3{edge[1], edge[0]}], "%v has no twin", edge)
	}
	for i, corner := range []int{0, 7, 63, 56} {
		assert.Equal(t, whole.Positions[4+i], mesh.Positions[64+corner])
		assert.Equal(t, whole.UVs[0][4+i], mesh.UVs[0][64+corner])
	}
}
