package scenefile

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/sh"
)

func TestProbesStandWhereTheyAreWritten(t *testing.T) {
	scene, _ := mustLoad(t, string(sampleFile(t, "probes.toml")))
	grids, reflections := scene.Probes.Grids, scene.Probes.Reflections
	require.Len(t, grids, 2)
	assert.Equal(t, [][3]int{{3, 2, 4}, {3, 3, 3}}, [][3]int{grids[0].Counts, grids[1].Counts})
	near(t, mgl32.Vec3{-3, 0, 2}, grids[0].Position(0))
	near(t, mgl32.Vec3{6, 6, 6}, grids[1].Position(26))
	require.Len(t, reflections, 2)
	near(t, mgl32.Vec3{2.5, 1.6, 0}, reflections[0].Position)
	near(t, mgl32.Vec3{5, 3, 7}, reflections[0].Reach().Size)
	near(t, mgl32.Vec3{8.2, 8.2, 8.2}, reflections[1].Reach().Size)
}

func TestAMovingSunHasTheLightOfItsHeight(t *testing.T) {
	scene, _ := mustLoad(t, string(sampleFile(t, "probes.toml")))
	for seconds, toward := range map[float64]mgl32.Vec3{0: {0, 1, 0}, 2: {1, 1, 0}, 4: {0, 0, -1}, 6: {-1, 1, 0}} {
		got := scene.Sky.At(seconds).Light
		_, want := engine.Daylight(toward)
		near(t, want.Transform.Forward(), got.Transform.Forward())
		near(t, want.Light.Color.Mul(2*want.Light.Intensity), got.Light.Color.Mul(got.Light.Intensity))
	}
	assert.Zero(t, scene.Seconds)
}

func TestABakedFileIsReadOnceItIsThere(t *testing.T) {
	const text = "version = 1\nbaked.file = 'a.probes'"
	fsys := folder(t)
	scene, warnings, err := loadText(fsys, text)
	require.NoError(t, err)
	assert.Nil(t, scene.Baked)
	assert.Equal(t, []string{"line 2: baked.file: a.probes: file does not exist; the light is worked out anew"}, warnings)

	var file bytes.Buffer
	baked := &sh.Baked{Name: "a.probes", Scene: [32]byte{7}}
	require.NoError(t, baked.Write(&file))
	fsys["scenes/a.probes"] = &fstest.MapFile{Data: file.Bytes()}
	scene, _, err = loadText(fsys, text)
	require.NoError(t, err)
	assert.Equal(t, baked, scene.Baked)
}
