package scenefile

import (
	"io/fs"
	"maps"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
)

// samples holds all of testdata/version1, in the folder that loadText reads.
func samples(tb testing.TB) fstest.MapFS {
	fsys := fstest.MapFS{}
	require.NoError(tb, fs.WalkDir(os.DirFS("testdata/version1"), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			fsys["scenes/"+name] = &fstest.MapFile{Data: sampleFile(tb, name)}
		}
		return err
	}))
	return fsys
}

// eachTable visits the tables in decoded TOML, but for those whose keys are the user's own names.
func eachTable(data any, path string, visit func(table map[string]any)) {
	switch data := data.(type) {
	case []any:
		for _, item := range data {
			eachTable(item, path, visit)
		}
	case map[string]any:
		if path != ".material" && !strings.HasSuffix(path, ".params") && !strings.Contains(path, ".extras") {
			visit(data)
		}
		for key, inner := range data {
			eachTable(inner, path+"."+key, visit)
		}
	}
}

// withoutSharedKeys leaves out the keys of place and motion. One function reads those for all things
// and their keyframes, so groups stand for the rest.
func withoutSharedKeys(list string) string {
	shared := []string{"extras", "interpolation", "keyframes", "look_at", "name", "parent", "position", "repeat", "rotation", "scale", "spin"}
	own := slices.DeleteFunc(strings.Split(list, ", "), func(key string) bool { return slices.Contains(shared, key) })
	moves := strings.Contains(list, "look_at") || strings.Contains(list, "keyframes")
	if !moves || len(own) == 0 || slices.Equal(own, []string{"time"}) {
		return list
	}
	return strings.Join(own, ", ")
}

// A stray key in any table is refused, with a list of the table's keys. The samples must use all of those.
func TestTheSamplesUseEveryKeyAndNoTableTakesAnother(t *testing.T) {
	fsys, used := samples(t), map[string]map[string]bool{} // by the list of keys
	names, err := fs.Glob(fsys, "scenes/*.toml")
	require.NoError(t, err)
	for _, name := range names {
		var root map[string]any
		require.NoError(t, toml.Unmarshal(fsys[name].Data, &root))
		eachTable(root, "", func(table map[string]any) {
			table["stray"] = 1
			text, err := toml.Marshal(root)
			require.NoError(t, err)
			delete(table, "stray")
			_, _, err = loadText(fsys, string(text))
			require.ErrorContains(t, err, "stray: unknown key", "in %v", table)
			_, keys, _ := strings.Cut(err.Error(), "the keys here are ")
			keys = withoutSharedKeys(keys)
			if used[keys] == nil {
				used[keys] = map[string]bool{}
			}
			for key := range table {
				used[keys][key] = true
			}
		})
	}
	for keys, found := range used {
		known := strings.Split(keys, ", ")
		assert.Empty(t, slices.DeleteFunc(known, func(key string) bool { return found[key] }), "beside %v", slices.Sorted(maps.Keys(found)))
	}
}

func TestTheSampleOfLevelsAndDetails(t *testing.T) {
	scene, warnings, err := loadText(samples(t), string(sampleFile(t, "details.toml")))
	require.NoError(t, err)
	assert.Empty(t, warnings)
	things := byName(scene)
	assert.InEpsilonSlice(t, []float32{1, 2, 4}, scene.Sky.Panorama.Pixels[0][:], 0.02)

	arm := things["arm"].At(1).Transform
	near(t, mgl32.Vec3{0, 1, 0}, arm.Position)
	near(t, mgl32.Vec3{2, 2, 2}, arm.Scale)
	near(t, mgl32.Vec3{-1, 0, -1}.Normalize(), things["arm"].At(0).Transform.Forward())
	near(t, mgl32.Vec3{-1, 0, 1}.Normalize(), things["arm"].At(9).Transform.Forward())

	ball := things["ball"].Model.Nodes[0]
	assert.Equal(t, asset.Sphere(12), ball.Parts[0].Mesh)
	assert.True(t, ball.Parts[0].Material.NoShadow)
	require.Len(t, ball.Levels, 2)
	assert.Equal(t, asset.Sphere(6), ball.Levels[0].Parts[0].Mesh)
	assert.Equal(t, []float32{0.2, 0.25}, []float32{ball.Levels[0].Below, ball.Levels[0].Parts[0].Material.Roughness})
	assert.Equal(t, asset.Level{Below: 0.01}, ball.Levels[1])
	assert.Len(t, things["sheet"].Model.Nodes[0].Levels[0].Parts[0].Mesh.Indices, 2*2*6)
	flag := things["flag"].Model.Nodes
	assert.Equal(t, float32(0.1), flag[len(flag)-1].Levels[0].Below)
	assert.EqualValues(t, 2, things["flag"].Layers)

	stain, stamp := things["stain"].Projector, things["stamp"].Projector
	assert.Equal(t, mgl32.Scale3D(0.5, 1, 1.5), stain.WorldFromShape)
	assert.Equal(t, []float32{0.25, 0.5, 3}, []float32{stain.Fade, stain.EdgeFade, float32(stain.Order)})
	assert.Equal(t, decalfx.AngleFade{StartRadians: math.Pi / 4, EndRadians: math.Pi / 2}, stain.AngleFade)
	assert.Equal(t, mgl32.Vec4{0.5, 0, 1, 0.5}, stain.Source.Region)
	assert.Equal(t, decalfx.Params{}.With("count", 5), stain.Source.Params)
	assert.Equal(t, mgl32.Vec4{0, 1, 0, 1}, stamp.Source.Color)
	require.NotNil(t, stamp.Source.Image)
	assert.Same(t, stamp.Source.Image, scene.PostEffects[0].Image)
}

func TestTheSampleOfAPlainSky(t *testing.T) {
	scene, _ := mustLoad(t, string(sampleFile(t, "plain.toml")))
	assert.Equal(t, asset.UniformSky(mgl32.Vec3{0.5, 1, 2}), scene.Sky.Sky)
}

func TestEveryKindOfPathMayBeSpeltAsOnAnotherSystem(t *testing.T) {
	fsys := samples(t)
	for _, name := range []string{"scene", "effects", "particles", "details", "baked"} {
		text := string(sampleFile(t, name+".toml"))
		respelt := regexp.MustCompile(`"parts/(\w+)(\.\w+)"`).ReplaceAllStringFunc(text, func(path string) string {
			return `'.\%50arts\` + strings.ToUpper(path[len(`"parts/`):len(path)-1]) + `'`
		})
		require.NotEqual(t, text, respelt)
		_, warnings, err := loadText(fsys, "\ufeff"+respelt)
		require.NoError(t, err, name)
		assert.Empty(t, warnings, name)
	}
}

func TestAMissingImageOfAnyKindIsNamedAndStoodInFor(t *testing.T) {
	for _, text := range []string{
		"[[decal]]\nimage = 'gone.png'", "[[decal]]\nnormal_map = 'gone.png'", "[[projector]]\nimage = 'gone.png'",
		"[[projector]]\n[[post_effect]]\nshader = 'invert'\nimage = 'gone.png'",
	} {
		_, warnings, err := loadText(folder(t), "version = 1\n[[shape]]\ntype = 'box'\n"+text)
		require.NoError(t, err)
		require.Len(t, warnings, 1)
		assert.Contains(t, warnings[0], ": gone.png: file does not exist; a plain colour stands in")
	}
}
