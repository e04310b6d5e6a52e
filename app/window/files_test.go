//go:build !js

package window

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFilesReadsAFolderRelativeToTheWorkingOne(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll(filepath.Join("art", "levels"), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join("art", "levels", "one.toml"), []byte("version = 1"), 0o644))

	text, err := fs.ReadFile(Files("art"), "levels/one.toml")
	require.NoError(t, err)
	assert.Equal(t, "version = 1", string(text))
	_, err = fs.ReadFile(Files("art"), "levels/two.toml")
	assert.ErrorIs(t, err, fs.ErrNotExist)
}
