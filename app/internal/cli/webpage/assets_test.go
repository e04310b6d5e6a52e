package webpage

import (
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAssetsKeepTheirPathsAndNothingIsLostOrLeaked(t *testing.T) {
	t.Chdir(t.TempDir())
	fox := &fstest.MapFile{Data: []byte("fox")}
	require.NoError(t, os.CopyFS(".", fstest.MapFS{"art/deep/fox.glb": fox, "art/.env": fox, "art/.git/config": fox, "art/site/old": fox, "other": fox}))
	for _, site := range []string{"art/site", "."} { // the second holds the originals
		names, err := listAssets([]string{"./art/"}, "art/site")
		require.NoError(t, err)
		assert.Equal(t, []string{"art/deep/fox.glb"}, names)
		require.NoError(t, copyAssets(names, site))
		copied, err := os.ReadFile(site + "/art/deep/fox.glb")
		assert.NoError(t, err)
		assert.Equal(t, fox.Data, copied)
	}
	_, err := listAssets([]string{"../art"}, "site")
	assert.ErrorContains(t, err, "not below the working folder")
	_, err = listAssets([]string{"missing"}, "site")
	assert.ErrorIs(t, err, fs.ErrNotExist)
}
