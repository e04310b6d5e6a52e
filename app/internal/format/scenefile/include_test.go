package scenefile

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/particles"
)

func TestTheSampleOfIncludes(t *testing.T) {
	scene, warnings, err := loadText(samples(t), string(sampleFile(t, "include.toml")))
	require.NoError(t, err)
	assert.Empty(t, warnings)
	things := byName(scene)
	near(t, mgl32.Vec3{3, 0, 0}, things["east/screen"].At(0).Transform.Position)
	near(t, mgl32.Vec3{-4, 0, -2}, things["west/screen"].At(0).Transform.Position)
	near(t, mgl32.Vec3{3, 1, 0}, things["bulb"].At(0).Transform.Position)
	assert.Equal(t, map[string]any{"speed": int64(3), "route": []any{"east", "west"}}, things["cart"].Extras)

	require.Len(t, scene.Views, 2)
	require.Len(t, scene.Probes.Reflections, 2)
	for i, booth := range []string{"east", "west"} {
		screen := things[booth+"/screen"]
		assert.Same(t, things[booth+"/eye"], scene.Views[i].From.Thing)
		assert.Same(t, scene.Views[i].Target, materialOf(screen).EmissiveMap.Target)
		near(t, screen.At(0).Transform.Position, scene.Probes.Reflections[i].Centre)
	}
	assert.NotSame(t, scene.Views[0].Target, scene.Views[1].Target)
	near(t, mgl32.Vec3{4, 4, 4}, scene.Probes.Reflections[1].Size)
	var limited [][]string
	for _, effect := range scene.PostEffects {
		limited = append(limited, effect.Cameras)
	}
	assert.Equal(t, [][]string{{"east/eye"}, nil, {"west/eye"}}, limited)
	assert.Equal(t, mgl32.Vec3{1, 2, 3}, scene.Sky.Panorama.Pixels[0])
	assert.Equal(t, []float32{0.5, 2}, []float32{scene.Fog.Density, *scene.ScreenView.Exposure})

	scene, _, err = loadText(samples(t), "sky.color = [4, 4, 4]\nfog.density = 0\nlook.exposure = 1\n"+string(sampleFile(t, "include.toml")))
	require.NoError(t, err)
	assert.Equal(t, []float32{4, 0, 1}, []float32{scene.Sky.Panorama.Pixels[0][0], scene.Fog.Density, *scene.ScreenView.Exposure}, "its own come first")
}

func including(files ...string) (text string) {
	for _, file := range files {
		text += fmt.Sprintf("[[include]]\nfile = %q\n", file)
	}
	return text
}

func TestFaultyIncludes(t *testing.T) {
	fsys := fstest.MapFS{}
	add := func(name, text string) { fsys["scenes/"+name] = &fstest.MapFile{Data: []byte("version = 1\n" + text)} }
	add("sub/b.toml", including("../a.toml"))
	add("bad.toml", "[[shape]]\ntype = 'egg'")
	add("deaf.toml", "[[shape]]\ntype = 'box'\neffects = [{ shader = 'cutout', layer = 'wals' }]")
	add("named.toml", "[[group]]\nname = 'door'")
	add("full.toml", strings.Repeat("[[collider]]\ntype = 'box'\n", particles.MaxColliders))
	add("wide.toml", strings.Repeat("[[group]]\n", 1100))
	for i := range 70 {
		add(fmt.Sprint(i, ".toml"), including(fmt.Sprint(i+1, ".toml")))
	}
	for text, want := range map[string]string{
		including("gone.toml"):                        "line 3: include.file: gone.toml: file does not exist",
		including("sub/b.toml"):                       "line 3: include.file: sub/b.toml: line 3: include.file: ../a.toml: the file includes itself: a.toml includes b.toml includes a.toml",
		including("bad.toml"):                         `line 3: include.file: bad.toml: line 3: shape.type: "egg"`,
		including("deaf.toml"):                        `line 3: include.file: deaf.toml: line 4: shape.effects.layer: no layer is named "wals"`,
		including("named.toml", "named.toml"):         `line 5: include.file: another thing is named "door"; give the include a name`,
		including("full.toml", "full.toml"):           "with its includes, the scene has more than the limit of",
		including("0.toml"):                           "nested deeper than the limit",
		including("named.toml") + "scale = [1, 2, 1]": "line 4: include.scale: an include's scale must be one number",
		strings.Repeat(including("wide.toml"), 1000):  "includes add more than the limit",
		"[[group]]\nextras = 3":                       "line 3: group.extras: 3 is not a table",
	} {
		_, _, err := loadText(fsys, "version = 1\n"+text)
		assert.ErrorContains(t, err, want)
	}
}

func TestAMotionIsTheFilesOwnNumbers(t *testing.T) {
	_, things := mustLoad(t, "version = 1\n[[group]]\nname = 'a'\nspin = [0, 9, 0]\nrepeat = 'once'\nkeyframes = [{ time = 2, rotation = [0, 720, 0] }]")
	assert.Equal(t, &script.Timeline{
		Tracks:  []script.Track{{Property: script.Rotation, Keys: []script.Key{{}, {Seconds: 2, Value: mgl32.Vec3{0, 720, 0}}}}},
		Seconds: 2, Repeat: script.Once, Spin: mgl32.Vec3{0, 9, 0},
	}, things["a"].Move)
}

func TestAFileUsesTheMaterialsOfThoseItIncludes(t *testing.T) {
	fsys := fstest.MapFS{"scenes/paints.toml": {Data: []byte("version = 1\nmaterial = { gold.metallic = 1, tin.metallic = 1 }")}}
	scene, _, err := loadText(fsys, `version = 1
		include = [{ file = "paints.toml" }]
		material.tin.metallic = 0.5
		shape = [{ type = "box", material = "gold" }, { type = "box", material = "tin" }]`)
	require.NoError(t, err)
	assert.Equal(t, []float32{1, 0.5}, []float32{materialOf(scene.Things[0]).Metallic, materialOf(scene.Things[1]).Metallic})
}
