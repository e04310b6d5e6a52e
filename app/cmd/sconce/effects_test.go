package main

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// card is unlit and grey, and fills the picture. A projector covers the right half.
const card = `version = 1
	camera = [{ position = [0, 0, 2], height = 1 }]
	sky.color = [0, 0, 0]
	[[projector]]
	size = [1, 2, 2]
	position = [0.5, 0, 0]
	[[shape]]
	type = "quad"
	size = 9
	material = { color = [0, 0, 0], specular = 0, emissive = [0.1, 0.1, 0.1] }
`

func TestPostEffectsApplyInOrderAroundToneMapping(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "line.wgsl", "struct Params {\n times: f32, // = 1\n plus: f32,\n}\nfn post(in: DecalPixel) -> vec3f { return in.color * params.times + params.plus; }")
	write(t, "a.toml", card+`
		[[post_effect]]
		shader = "line.wgsl"
		params.times = 0.5
		after_tone_mapping = true
		[[post_effect]]
		shader = "line.wgsl"
		params.plus = 0.1
		[[post_effect]]
		shader = "line.wgsl"
		params.times = 3`)
	halves := func(flags string) []uint32 {
		succeed(t, "render a.toml -o a.png --size 4x4 --gi off --exposure 0 --tone-map neutral --disable post"+flags)
		picture, err := png.Decode(bytes.NewReader(readFile(t, "a.png")))
		require.NoError(t, err)
		left, _, _, _ := picture.At(0, 1).RGBA()
		right, _, _, _ := picture.At(3, 1).RGBA()
		return []uint32{left >> 8, right >> 8}
	}
	// The tone map takes 0.04, which leaves 0.06 and ((0.1 + 0.1) * 3 - 0.04) / 2.
	assert.InDeltaSlice(t, []uint32{69, 144}, halves(""), 1)
	assert.InDeltaSlice(t, []uint32{69, 69}, halves(",decalfx"), 1)
	debug := halves(" --debug decals")
	assert.NotEqual(t, debug[0], debug[1])
}

func TestAShaderErrorHasItsFileAndLineAndWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for hook, use := range map[string]string{
		"post(in: DecalPixel) -> vec3f":    "[[post_effect]]",
		"vertex(in: DecalVertex) -> vec3f": "[[shape.effects]]",
		"source(in: DecalSample) -> vec4f": "[[decal]]",
	} {
		write(t, "my.wgsl", "\ufefffn "+hook+" {\r\n    return nothing;\r\n}\r\n")
		write(t, "a.toml", card+use+"\nshader = 'my.wgsl'")
		for _, command := range []string{"render -o a.png", "bench"} {
			status, _, message := sconce(t.Context(), command+" a.toml --size 4x4 --gi off --disable post")
			assert.Equal(t, exitFailed, status, use)
			assert.Regexp(t, `sconce: a.toml: my.wgsl:2:12: .*nothing.*\n\treturn nothing;\n$`, message, use)
		}
		assert.NoFileExists(t, "a.png")
	}
	write(t, "a.toml", nook+"decal = [{ shader = 'my.wgsl' }]")
	write(t, "my.wgsl", "fn source(in: DecalSample) -> vec4f { return nothing; }")
	status, _, message := sconce(t.Context(), "bake a.toml -o a.probes")
	assert.Equal(t, exitFailed, status)
	assert.Contains(t, message, "a.toml: my.wgsl:1:46: ")
	assert.NoFileExists(t, "a.probes")
}

func TestTheEffectsSampleRenders(t *testing.T) {
	const sample = "../../internal/format/scenefile/testdata/version1/effects.toml"
	assert.Regexp(t, `projectors +5\npost effects +2\n`, succeed(t, "info "+sample))
	succeed(t, "render -o "+t.TempDir()+"/a.png --size 8x8 --gi off --disable shadows,post "+sample)
}
