package scenefile

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestKTX2ServesWhereverAnImageDoes(t *testing.T) {
	data, err := os.ReadFile("../ktx2/testdata/etc1s-fence.ktx2")
	require.NoError(t, err)
	const text = `version = 1
[[shape]]
name = "fence"
type = "box"
material = { color_map = "a.ktx2", emissive_map = { file = "a.ktx2" } }
[[projector]]
name = "stain"
image = "a.ktx2"
`
	scene, warnings, err := loadText(fstest.MapFS{"scenes/a.ktx2": {Data: data}}, text)
	require.NoError(t, err)
	assert.Empty(t, warnings)
	m := materialOf(byName(scene)["fence"])
	assert.Equal(t, data, m.BaseColorMap.Compressed.KTX2)
	assert.Same(t, m.BaseColorMap.Compressed, m.EmissiveMap.Compressed)
	assert.NotNil(t, byName(scene)["stain"].Projector.Source.Image)

	_, _, err = loadText(fstest.MapFS{"scenes/a.ktx2": {Data: data[:len(data)-1]}}, text)
	assert.ErrorContains(t, err, "a.ktx2: the KTX2 image cannot be decoded: level 0 is cut short")
}
