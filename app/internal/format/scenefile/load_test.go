package scenefile

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/imagefile"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

func sampleFile(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata/version1", name))
	require.NoError(tb, err)
	return data
}

// folder holds the sample's parts, a sky of one pixel, and two faulty shaders.
func folder(tb testing.TB) fstest.MapFS {
	var sky bytes.Buffer
	require.NoError(tb, imagefile.WriteHDR(&sky, asset.UniformSky(mgl32.Vec3{1, 2, 4}).Panorama))
	fsys := fstest.MapFS{
		"SKY.HDR":            {Data: sky.Bytes()},
		"scenes/broken.wgsl": {Data: []byte("struct Params {\r\n    steps: i32,\r\n}\r\nfn post(in: DecalPixel) -> vec3f {}")},
		"scenes/WIDE.WGSL":   {Data: []byte("\xff\xfef\x00n\x00")},
	}
	for _, name := range []string{"parts/flag.gltf", "parts/tiles.png", "parts/flat.png", "parts/hut.gltf", "parts/dye.wgsl", "parts/rings.wgsl"} {
		fsys["scenes/"+name] = &fstest.MapFile{Data: sampleFile(tb, name)}
	}
	return fsys
}

func loadText(fsys fstest.MapFS, text string) (scene *script.Scene, warnings []string, err error) {
	fsys["scenes/a.toml"] = &fstest.MapFile{Data: []byte(text)}
	scene, err = Load(fsys, "scenes/a.toml", Config{Warn: func(warning string) { warnings = append(warnings, warning) }})
	return scene, warnings, err
}

func mustLoad(t *testing.T, text string) (*script.Scene, map[string]*script.Thing) {
	t.Helper()
	scene, warnings, err := loadText(folder(t), text)
	require.NoError(t, err)
	require.Empty(t, warnings)
	return scene, byName(scene)
}

func byName(scene *script.Scene) map[string]*script.Thing {
	things := map[string]*script.Thing{}
	for _, thing := range scene.Things {
		things[thing.Name] = thing
	}
	return things
}

func near(t *testing.T, want, got mgl32.Vec3) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-4, "%v", got)
}

func materialOf(thing *script.Thing) *asset.Material { return thing.Model.Nodes[0].Parts[0].Material }

func TestTheSampleMeansTheSameHoweverItIsSaved(t *testing.T) {
	clean := string(sampleFile(t, "scene.toml"))
	for name, text := range map[string]string{
		"clean":        clean,
		"from Windows": "\ufeff" + strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n", "parts/", `parts\\`).Replace(clean),
		"with floats":  strings.NewReplacer("version = 1", "version = 1.0", "[128, 72]", "[128.0, 7.2e1]", "= 40", "= 40.0").Replace(clean),
	} {
		t.Run(name, func(t *testing.T) {
			scene, things := mustLoad(t, text)
			checkSampleThings(t, things)
			checkSampleMaterials(t, things)
			checkSampleViews(t, scene, things)
			assert.InEpsilon(t, script.Day(mgl32.Vec3{-0.5, 0.6, 0.6}, 1).At(0).Light.Light.Intensity/2, scene.Sky.At(0).Light.Light.Intensity, 1e-6)
			near(t, mgl32.Vec3{0.5, -0.6, -0.6}.Normalize(), scene.Sky.At(0).Light.Transform.Forward())
		})
	}
}

func checkSampleThings(t *testing.T, things map[string]*script.Thing) {
	near(t, mgl32.Vec3{12, 0, 8}, things["floor"].Model.Bounds(asset.Pose{}).Size())
	near(t, mgl32.Vec3{0, 1, 0}, things["floor"].Model.Nodes[0].Transform.Forward().Mul(-1))
	near(t, mgl32.Vec3{1, 0.3, 1}, things["ring"].Model.Bounds(asset.Pose{}).Size())
	near(t, mgl32.Vec3{0, 1, 0}, things["ring"].Transform.Forward())
	assert.False(t, things["ring"].Moves())
	near(t, mgl32.Vec3{0, 1, -1.5}, things["moon"].At(1).Transform.Position)
	near(t, mgl32.Vec3{1.5, 1.5, 1.5}, things["moon"].At(1).Transform.Scale)

	near(t, mgl32.Vec3{-2.5, 0.1 + 2*5.0/32, 0}, things["lift"].At(7.5).Transform.Position)
	near(t, mgl32.Vec3{0, 0, 1}, things["lift"].At(2).Transform.Forward())
	near(t, mgl32.Vec3{-2.5, 2.6, 0}, things["beacon"].At(3).Transform.Position)
	assert.Equal(t, asset.Light{Color: mgl32.Vec3{1, 0, 0}, Intensity: 5, NoShadow: true}, things["beacon"].At(3.4).Light)
	assert.Zero(t, things["beacon"].At(3.6).Light.Intensity)
	assert.Equal(t, asset.Light{Kind: asset.Spot, Color: white, Intensity: 40, Range: 12, InnerCone: math.Pi / 12, OuterCone: math.Pi / 6}, *things["beam"].Light)
	near(t, mgl32.Vec3{0, -3, -2}.Normalize(), things["beam"].Transform.Forward())

	assert.Equal(t, asset.Play{Clip: "hoist", Seconds: 2.5, Once: true}, things["flag"].Animation.At(3).Play)
	assert.Zero(t, things["furled"].Animation.At(3))
	assert.Same(t, things["flag"].Model, things["furled"].Model)
}

func checkSampleMaterials(t *testing.T, things map[string]*script.Thing) {
	floor, gold, glass, lift := materialOf(things["floor"]), materialOf(things["ring"]), materialOf(things["moon"]), materialOf(things["lift"])
	assert.Equal(t, mgl32.Vec4{1, 1, 1, 1}, floor.BaseColor)
	assert.Equal(t, []float32{0, 0.7, 0.5, 0.5}, []float32{floor.Metallic, floor.Roughness, floor.NormalScale, floor.Specular})
	near(t, mgl32.Vec3{6.5, 4, 1}, floor.BaseColorMap.Transform.Mul3x1(white))
	assert.Equal(t, asset.Sampler{NearestMag: true}, floor.BaseColorMap.Sampler)
	assert.Equal(t, []uint8{220, 210, 190, 255}, floor.BaseColorMap.Image.Pix[:4])
	assert.Same(t, floor.BaseColorMap.Image, floor.OcclusionMap.Image)
	assert.Equal(t, []float32{1, 0.6}, []float32{gold.Metallic, gold.Roughness})
	near(t, mgl32.Vec3{0.21586, 0.52712, 1}, glass.BaseColor.Vec3())
	assert.Equal(t, []asset.AlphaMode{asset.Opaque, asset.Blend, asset.Mask}, []asset.AlphaMode{gold.AlphaMode, glass.AlphaMode, lift.AlphaMode})
	assert.True(t, glass.DoubleSided)
	assert.Equal(t, mgl32.Vec3{2, 2, 1}, materialOf(things["monitor"]).Emissive)
}

func checkSampleViews(t *testing.T, scene *script.Scene, things map[string]*script.Thing) {
	require.Len(t, scene.Views, 3)
	front, inset, feed := scene.Views[0], scene.Views[1], scene.Views[2]
	assert.Equal(t, engine.View{Area: engine.Area{Width: 1, Height: 1}}, front.View)
	assert.Equal(t, asset.Camera{Name: "front", FovY: mgl32.DegToRad(40), Near: 0.1}, front.From.Lens)
	assert.Equal(t, engine.View{
		Area: engine.Area{X: 0.75, Width: 0.25, Height: 0.3}, Layers: 1, Skip: engine.PassForward | engine.PassPost, Exposure: new(float32(-0.5)),
	}, inset.View)
	assert.Equal(t, asset.Camera{Name: "map", HalfHeight: 4, Far: 20}, inset.From.Lens)
	assert.EqualValues(t, 2, things["monitor"].Layers)
	assert.Equal(t, &asset.Target{Name: "feed", Width: 128, Height: 72}, feed.Target)
	assert.Same(t, feed.Target, materialOf(things["monitor"]).EmissiveMap.Target)
	assert.Same(t, things["flag"], feed.From.Thing)
}

func TestTheManualsExamplesOpen(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/scenes.md")
	require.NoError(t, err)
	blocks := strings.Split(string(manual), "```toml")[1:]
	require.Len(t, blocks, 5)
	// The last is an excerpt: the sample hut stands in for its house, and it needs a projector.
	blocks[4] = "version = 1" + strings.NewReplacer("house.glb", "parts/hut.gltf", "Safe", "Tree", "Red brick", "Brick").Replace(blocks[4])
	blocks[4] = strings.Replace(blocks[4], "```", "[[projector]]\ntype = 'box'\nlayers = ['walls']\n```", 1)
	for i, things := range []int{5, 1, 2, 4, 2} {
		text, _, _ := strings.Cut(blocks[i], "```")
		scene, _ := mustLoad(t, text)
		assert.Len(t, scene.Things, things)
	}
}

func TestSkies(t *testing.T) {
	scene, _ := mustLoad(t, "version = 1\nsky = { file = '..\\SKY.HDR', intensity = 2 }")
	radiance := scene.Sky.Panorama.Pixels[0].Mul(scene.Sky.At(0).Intensity)
	assert.InEpsilonSlice(t, []float32{2, 4, 8}, radiance[:], 0.02)
	assert.False(t, scene.Sky.At(0).Shines)
	scene, _ = mustLoad(t, "version = 1\nsky.color = [0, 1, 20]")
	assert.Equal(t, script.SkyMoment{Sky: asset.UniformSky(mgl32.Vec3{0, 1, 20}), Rotation: mgl32.QuatIdent(), Intensity: 1}, scene.Sky.At(0))
	scene, _ = mustLoad(t, "version = 1")
	assert.Nil(t, scene.Sky)
}

func TestAnUnsupportedImageIsAWarning(t *testing.T) {
	fsys := folder(t)
	fsys["scenes/a.gif"] = &fstest.MapFile{Data: []byte("GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;")}
	scene, warnings, err := loadText(fsys, "version = 1\n[[shape]]\ntype = 'box'\nmaterial.color_map = 'a.gif'")
	require.NoError(t, err)
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "a.gif: the image is of a kind that is not supported: GIF")
	assert.Equal(t, asset.NewMaterial(white.Mul(0.8), 0.5), materialOf(scene.Things[0]))
}

func TestAMissingImageIsOneWarning(t *testing.T) {
	scene, warnings, err := loadText(folder(t), "version = 1\n[[shape]]\ntype = 'box'\nmaterial = { color_map = 'gone.png', emissive_map = 'gone.png' }")
	require.NoError(t, err)
	assert.Equal(t, []string{"line 4: shape.material.color_map: gone.png: file does not exist; a plain colour stands in"}, warnings)
	assert.Equal(t, asset.NewMaterial(white.Mul(0.8), 0.5), materialOf(scene.Things[0]))
}
