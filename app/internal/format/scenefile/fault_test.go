package scenefile

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/sh"
)

const (
	box  = "[[shape]]|type = 'box'|"
	eye  = "[[camera]]|name = 'eye'|[[view]]|camera = 'eye'|"
	flag = "[[model]]|file = 'parts/flag.gltf'|"
	hut  = "[[model]]|file = 'parts/hut.gltf'|"
	dye  = "[[post_effect]]|shader = 'parts/dye.wgsl'|"
)

// Each follows a version line. A bar ends a line, and the faulty line begins with a !.
var faults = []struct{ text, cause string }{
	{"![[shape]", "expected"},
	{"[look]|!bloom = 31", "from 0 to 30"},
	{"[look]|!tone_map = 'aces'", "natural, neutral, none"},
	{"[look]|!gamma = 2", "unknown key"},
	{"[look]|!lut = 'parts/dye.wgsl'", "parts/dye.wgsl: line 1"},
	{"![look]|min_exposure = 2|max_exposure = 1", "above the max_exposure"},
	{eye + "!temperature = 0.5", "from 2000 to 15000"},
	{box + "!type = 'box'", "already defined"},
	{box + "!lod = [{ below = 0.1 }, { below = 0.2 }]", "must be less than 0.1"},
	{box + "!lod = [{ below = 0.1, sides = 8 }]", "only a sphere, a cylinder and a torus have sides"},
	{hut + "animation = false|!lod = [{ below = 0.1 }]", "the model cannot be a level"},
	{flag + "!lod = [{ below = 0.1 }]", "these levels cannot be animated"},
	{"![materials.gold]|" + box + "material = 'gold'", "materials: unknown key; the keys here are baked, camera, collider, decal, fog, fog_volume, group, include, layers, light, look, material,"},
	{"![shape]|type = 'box'", "begin each with [[shape]]"},
	{"![[material]]", "a list of 1 is not a table"},
	{box + box + "!positon = [0, 0, 0]|colour = 1", "shape.positon: unknown key"},
	{box + "![[shape]]", "shape.type: the key is missing"},
	{"[[light]]|!tpye = 'spot'|outer_angle = 9", "light.tpye: unknown key"},
	{"[[shape]]|!type = 'cube'", `"cube" is not one of box, cylinder,`},
	{box + "!position = [1, 2]", "a list of 2 is not [x, y, z]"},
	{box + "!position = [1, 2, 3, 4]", "a list of 4 is not [x, y, z]"},
	{box + "position = [|1,|!nan,|3]", "NaN is not a finite number"},
	{box + "!scale = 1e39", "is not a finite number"},
	{box + "!size = 'big'", `"big" is not a number or [x, y, z]`},
	{box + "!size = '2'", `shape.size: "2" is text; a number must be written without quotes`},
	{box + "!position = [1, '-2.5e1', 3]", "without quotes"},
	{box + "!segments = '4'", "without quotes"},
	{dye + "!params.gain = '2'", "without quotes"},
	{"[material.a]|!unlit = 'true'", "true and false must be written without quotes"},
	{box + "!size = -1", "above 0"},
	{box + "!thickness = 0.1", "only a torus"},
	{box + "!name = 1979-05-27", "is not a name"},
	{"[material.gold]|" + box + "!material = 'gld'", `no material is named "gld"; the names are gold`},
	{"[material.a]|!color = [255, 0, 0]", "255 is not a number from 0 to 1"},
	{"[material.a]|!color = '#f00'", `"#rrggbb"`},
	{"[material.a]|!unlit = 1", "true or false"},
	{"[material.a]|[material.a.color_map]|!fiel = 'a.png'", "material.a.color_map.fiel: unknown key"},
	{"[material.a]|!color_map = 'parts/flag.gltf'", "not a PNG"},
	{"[material.a]|!emissive_map.view = 'tv'", `no off-screen view is named "tv"`},
	{box + "name = 'a'|[[group]]|name = 'b'|[[light]]|type = 'point'|!name = 'a'", "another thing"},
	{box + "!parent = 'nobody'", "no thing is named"},
	{"[[group]]|name = 'a'|!parent = 'b'|[[group]]|name = 'b'|parent = 'a'", "back to itself"},
	{"[[group]]|name = 'a'|keyframes = [{time = 1, scale = [1, 2, 1]}]|" + box + "!parent = 'a'", "scale must be one number"},
	{box + "!look_at = [0, 0, 1]|keyframes = [{time = 1, rotation = [0, 1, 0]}]", "not both"},
	{box + "keyframes = [|{time = 2},|!{time = 1},|]", "1 is not later than"},
	{box + "keyframes = [|{time = 2},|!{position = [0, 0, 0]},|]", "keyframes.time: the key is missing"},
	{box + "[[shape.keyframes]]|time = 1|" + box + "[[shape.keyframes]]|time = 1|!intensity = 1", "shape.keyframes.intensity: unknown key"},
	{"[[light]]|type = 'point'|!outer_angle = 10", "only a spot"},
	{"[[light]]|type = 'spot'|outer_angle = 10|!inner_angle = 20", "from 0 to 10"},
	{"[[light]]|type = 'directional'|!radius = 5", "an angle, not a radius"},
	{"[[light]]|type = 'point'|!radius = -1", "0 or more"},
	{"[[light]]|type = 'point'|!angle = 1", "only a directional light"},
	{"[[light]]|type = 'directional'|!angle = 91", "0 to 90"},
	{"[[light]]|type = 'rectangle'|!radius = 1", "a size, not a radius"},
	{"[[light]]|type = 'rectangle'|!size = [1, 0]", "above 0"},
	{"[[light]]|type = 'tube'|!size = 1", "only a rectangle"},
	{"[[light]]|type = 'spot'|!length = 1", "only a tube"},
	{"[[light]]|type = 'directional'|!range = 5", "no range"},
	{"[[camera]]|!fov = 180", "to 179"},
	{"[[camera]]|near = 2|!far = 1", "beyond near"},
	{"[[camera]]|height = 2|!near = 2000", "less than far"},
	{"[[view]]|!camera = 'eye'", "no camera is named"},
	{eye + "!area = [0.5, 0, 1, 1]", "past the screen"},
	{eye + "!resolution = [8, 8]", "needs a name"},
	{eye + "name = 'tv'|!resolution = [100000, 8]", "limit of 16384"},
	{eye + "name = 'tv'|!resolution = [8.5, 8]", "whole pixels"},
	{eye + "!layers = ['hud']", `no layer is named "hud"; the names are default`},
	{eye + "!skip = ['shadow']", "deferred, forward, post, ui"},
	{"[[model]]|!file = 'gone.glb'", "model.file: gone.glb: file does not exist"},
	{"[[model]]|!file = 'https://example.com/a.glb'", "never opened"},
	{`[[model]]|!file = "parts\flag.gltf"`, "single quotes"},
	{`[[model]]|!file = "parts\wall.gltf"`, "single quotes"},
	{flag + "!animation = 'run'", "all, hoist, pass"},
	{"![sky]|intensity = 1", "one of color, file and sun"},
	{"[sky]|!colour = [0, 0, 0]", "unknown key"},
	{"[sky]|color = [0, 0, 0]|!sun = [0, 1, 0]", "one of color, file and sun"},
	{"[sky]|!sun = [0, 0, 0]", "cannot be zero"},
	{"[sky]|!file = 'parts/flat.png'", "flat.png"},
	{"[sky]|color = [1, 1, 1]|!haze = 2", "only a sky with a sun has haze"},
	{"[sky]|sun = [0, 1, 0]|!haze = -1", "1000"},
	{"[sky]|sun = [0, 1, 0]|!keyframes = [{time = 1, sun = [0, 0, 0]}]", "cannot be zero"},
	{"![[probe_grid]]", "probe_grid.size: the key is missing"},
	{"[[probe_grid]]|!size = [1, 0, 1]", "0 is not a number from"},
	{"[[probe_grid]]|size = 1|!probes = [4, 1, 4]", "1 is not a whole number from 2"},
	{"[[probe_grid]]|size = 1|!probes = [4, 4]", "a list of 2 is not a number or [x, y, z]"},
	{"[[probe_grid]]|size = 1|!probes = 99.5", "99.5 is not a whole number"},
	{"![[probe_grid]]|size = 1|probes = [999, 999, 999]", "65536 probes in all"},
	{"[[reflection_probe]]|size = 2|!offset = [0, 1.5, 0]", "outside its box"},
	{"[[reflection_probe]]|size = 2|!fade = -1", "-1 is not a number from 0"},
	{"![baked]", "baked.file: the key is missing"},
	{"[baked]|!file = 'parts/flat.png'", "flat.png: not a file of baked probes"},
	{box + "!segments = 129", "from 1 to 128"},
	{"[[shape]]|type = 'sphere'|!segments = 4", "only a box"},
	{"[[projector]]|!type = 'cone'", "box, sphere"},
	{"[[projector]]|!opacity = 2", "from 0 to 1"},
	{"[[projector]]|!order = 0.5", "whole number"},
	{"[[projector]]|!angle_fade = [80, 60]", "the end must be the larger"},
	{"[[projector]]|!region = [0.5, 0, 1, 1]", "past the image"},
	{"[[projector]]|!roughness = 1", "projector.roughness: unknown key"},
	{"[[projector]]|!layers = ['hole']", "lands on nothing"},
	{"[[projector]]|layers = ['hole']|!reach = ['default']", "projector.reach: unknown key"},
	{"[[projector]]|layers = ['hole']|!reaches = ['hole']", `no layer is named "hole"; the names are default`},
	{"![[projector]]|params.count = 1", "projector.shader: the key is missing"},
	{"[[projector]]|!shader = 'invert'", "invert has no fn source, which a projector needs"},
	{"![[decal]]", "it changes nothing"},
	{"![[decal]]|color = '#ff0000'|keep_color = true", "it changes nothing"},
	{"[[decal]]|!colour = '#ff0000'", "decal.colour: unknown key"},
	{"![[post_effect]]|params.amount = 1", "post_effect.shader: the key is missing"},
	{"[[post_effect]]|!shader = 'invrt'", "those for a post effect are distort, ink, invert,"},
	{"[[post_effect]]|!shader = 'cutout'", "cutout has no fn post"},
	{"[[post_effect]]|!shader = 'gone.wgsl'", "gone.wgsl: file does not exist"},
	{"[[post_effect]]|!shader = 'broken.wgsl'", "post_effect.shader: broken.wgsl:2:5: parameter steps must be"},
	{"[[post_effect]]|!shader = 'WIDE.WGSL'", "WIDE.WGSL: the file is not UTF-8"},
	{dye + "!params.tnit = 1", "post_effect.params.tnit: unknown key; the keys here are gain, shift, tint"},
	{dye + "[post_effect.params]|!gain = inf", "not a finite number"},
	{dye + "!params.gain = [1, 2]", "a list of 2 is not a finite number"},
	{dye + "!params.tint = [1, 2]", "a list of 2 is not a number or [x, y, z]"},
	{dye + "!params.shift = '#ff0000'", "is not a number or [x, y]"},
	{dye + "!volume = true", "post_effect.volume: unknown key"},
	{dye + "!layer = 'hol'|[[projector]]|layers = ['hole']|reaches = ['default']", `no layer is named "hol"; the names are default, hole`},
	{"[material.a]|!effects = ['cutout']", `"cutout" is not a table, such as { shader = "NAME" }`},
	{"[material.a]|!effects = [{ shader = 'invert' }]", "invert has no fn vertex or fn surface"},
	{box + "[[shape.effects]]|shader = 'displace'|!max_move = 0", "shape.effects.max_move: 0 is not"},
	{hut + "[[model.nodes]]|!name = 'Dor'", `no node of this model is named "Dor"; the names are Door.001, Hut, Knob, Tree`},
	{hut + "materials = [{ name = [|'Brick',|!'Wod',|] }]", `no material of this model is named "Wod"; the names are Brick, Wood`},
	{hut + "!nodes = [{ name = [] }]", "at least one name"},
	{hut + "![[model.nodes]]|layers = ['a']", "model.nodes.name: the key is missing"},
	{"[[group]]|!name = “a”", `unexpected character '\u201c'; write plain spaces and quotes`},
	{hut + "![model.nodes]|name = 'Hut'", "begin each with [[model.nodes]]"},
}

func faultyText(text string) (_ string, line int) {
	before, after, _ := strings.Cut("version = 1|"+text, "!")
	return strings.ReplaceAll(before+after, "|", "\n"), 1 + strings.Count(before, "|")
}

func TestAFaultIsNamedWithItsLine(t *testing.T) {
	fsys := folder(t)
	for _, fault := range faults {
		text, line := faultyText(fault.text)
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
			_, _, err := loadText(fsys, saved)
			if assert.ErrorContains(t, err, fault.cause, text) {
				assert.Regexp(t, fmt.Sprintf("^line %d: ", line), err.Error(), text)
			}
		}
	}
}

func TestVersionsAndLimits(t *testing.T) {
	repeat := func(times int, format string) (text string) {
		for i := range times {
			text += strings.NewReplacer("|", "\n", "$", fmt.Sprint(i), "&", fmt.Sprint(i+1)).Replace(format)
		}
		return "version = 1\n" + text
	}
	fsys := folder(t)
	for text, cause := range map[string]string{
		"":                               "version = 1",
		"version = 2\n[[teapot]]":        "line 1: version: the file is of version 2, and this sconce reads up to version 1",
		strings.Repeat("a.", 99) + "a=1": "limit of 32",
		"version = 0.5":                  "not a version",
		"version = '1'":                  `line 1: version: "1" is text; a number must be written without quotes`,
		"\xff\xfev\x00":                  "UTF-8",
		strings.Repeat("#", 1<<24+1):     "limit of 16 MiB",

		repeat(limits.SceneKeys, "[material.m$]|"):                                                                                      "limit of 10000",
		repeat(sh.MaxGrids+1, "[[probe_grid]]|size = 1|"):                                                                               "limit of 16 grids",
		repeat(sh.MaxReflections+1, "[[reflection_probe]]|size = 1|"):                                                                   "limit of 42 reflection probes",
		repeat(limits.Layers, box+"layers = ['$']|"):                                                                                    "limit of 16 layers",
		repeat(limits.SceneViews+1, "[[view]]|camera = '0'|") + "[[camera]]":                                                            "limit of 256 views",
		repeat(limits.Parents+1, "[[group]]|name = '&'|parent = '$'|") + "[[group]]\nname='0'":                                          "limit of 64",
		repeat(limits.PostEffects+1, dye):                                                                                               "limit of 256 post effects",
		repeat(1, strings.Repeat("[[projector]]|", decalfx.MaxProjectors+1)):                                                            "limit of 32768 projectors",
		repeat(1, hut) + strings.Repeat("[[model.nodes]]\nname = 'Hut'\neffects = [{ shader = 'cutout' }]\n", limits.MaterialEffects+1): "limit of 16 effects",
	} {
		_, _, err := loadText(fsys, text)
		assert.ErrorContains(t, err, cause)
	}
}

func FuzzLoad(f *testing.F) {
	for _, name := range []string{"scene", "probes", "effects", "particles", "details", "baked", "include"} {
		f.Add(string(sampleFile(f, name+".toml")))
	}
	for _, fault := range faults {
		text, _ := faultyText(fault.text)
		f.Add(text)
	}
	fsys := folder(f)
	maps.Copy(fsys, samples(f))
	f.Fuzz(func(t *testing.T, text string) {
		scene, _, err := loadText(fsys, text)
		if err != nil {
			require.Regexp(t, `^line \d+: |UTF-8|limit`, err.Error())
			return
		}
		for _, thing := range scene.Things {
			if system := thing.Particles.System; system != nil {
				require.NoError(t, system.Validate())
			}
			if thing.At(1.5); thing.Model != nil {
				require.NoError(t, thing.Model.Validate())
				require.NoError(t, thing.Model.CheckPose(thing.Animation.At(0)))
				for _, node := range thing.Model.Nodes {
					for _, part := range node.Parts {
						require.NoError(t, material.CheckEffects(part.Material))
					}
				}
			}
		}
		for _, post := range scene.PostEffects {
			require.NoError(t, post.Effect.Validate(post.Params))
			require.NoError(t, material.CheckEffect(&post.Listener, decalfx.PostHook, "post"))
		}
		for _, grid := range scene.Probes.Grids {
			require.NoError(t, grid.Validate())
		}
		for _, camera := range scene.Cameras() {
			require.NoError(t, camera.Lens.Validate())
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for _, shapes := range []int{1000, 100000} {
		text := "version = 1\n" + strings.Repeat("[[shape]]\ntype = 'box'\nposition = [1.5, 2, 3]\nrotation = [0, 45, 0]\n", shapes)
		b.Run(fmt.Sprint(shapes), func(b *testing.B) {
			fsys := folder(b)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				_, _, err := loadText(fsys, text)
				require.NoError(b, err)
			}
		})
	}
}
