package scenefile

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func TestTheSampleOfBlendsAndLayers(t *testing.T) {
	scene, _, err := loadText(samples(t), string(sampleFile(t, "animation.toml")))
	require.NoError(t, err)
	flag, hut := byName(scene)["flag"], byName(scene)["hut"]
	flag.Animation.At(9)
	pose := flag.Animation.At(3)
	require.NoError(t, flag.Model.CheckPose(pose))
	assert.Zero(t, pose.Play)
	assert.Equal(t, "flag", pose.Mix.Root.Node)
	assert.Equal(t, []asset.Layer{
		{Clips: []asset.Weighted{{Clip: "pass", Seconds: 1, Once: true, Weight: 0.5}}, Mask: []asset.Branch{{Node: "dolly", Weight: 1}, {Node: "flag", Weight: 0.25}}},
		{Clips: []asset.Weighted{{Clip: "hoist", Seconds: 6, Speed: 2, Weight: 2}, {Clip: "pass", Seconds: 6, Speed: 2, Weight: 2}}, Additive: true},
	}, pose.Mix.Layers[1:])
	blend, hoist, pass := pose.Mix.Layers[0].Clips, flag.Model.Clips[0].Duration(), flag.Model.Clips[1].Duration()
	mean := (3*hoist + pass) / 4
	assert.InDeltaSlice(t, []float64{6 / mean, 2.5 / mean}, []float64{blend[0].Seconds / hoist, blend[1].Seconds / pass}, 1e-9)

	poser := asset.NewPoser(hut.Model)
	poser.Set(hut.Animation.At(1))
	assert.Equal(t, []float32{0.75}, poser.Weights(hut.Model.FindNode("Hut")))
	door := hut.Model.WorldFromNodes(mgl32.Ident4(), hut.Animation.At(1))[hut.Model.FindNode("Door.001")]
	near(t, mgl32.Vec3{-1, 0, 0}, asset.Aim(door).Forward())
}

func TestFaultyAnimationsAreNamed(t *testing.T) {
	for keys, want := range map[string]string{
		`name = "lean", blend = []`:                      "animation.name: give either a name or a blend",
		`sync = true`:                                    "there is no blend",
		`blend = [{ name = "fly" }]`:                     `no animation of this model is named "fly"`,
		`blend = [{ name = "lean", weight = -1 }]`:       "0 or more",
		`layers = [{ mask = ["Hut"] }]`:                  "layers.name: the key is missing",
		`layers = [{ name = "lean", weight = 2 }]`:       "from 0 to 1",
		`layers = [{ name = "lean", mask = ["Roof"] }]`:  `no node of this model is named "Roof"; the names are Door.001, Hut`,
		`morphs = [{ node = "Hut", weights = [1, 1] }]`:  "the node has 1 morphs",
		`turns = [{ node = "Hut", rotation = [0, 90] }]`: "[x, y, z]",
	} {
		_, _, err := loadText(samples(t), "version = 1\n[[model]]\nfile = 'parts/hut.gltf'\nanimation = { "+keys+" }")
		assert.ErrorContains(t, err, want, keys)
	}
}
