package exports

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// In a browser the first are missing, and the rest do nothing, block, or miss a fault. Package gpu has calls that work.
var desktopOnly = regexp.MustCompile(`[pP]ass\.(SetViewport|\w+Indirect)\(|[dD]evice\.HasFeature\(|\.GetDimension\(|` +
	`\.Poll\((true|false)|MapAsync\(|\.GetMappedRange\(|Adapter\.GetInfo\(|Create(ShaderModule|RenderPipeline|ComputePipeline)\(`)

func TestNoCallIsForTheDesktopOnly(t *testing.T) {
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && strings.Contains(" .git out gpu examples tools ", " "+path+" ") {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, err := os.ReadFile(filepath.Join(root, path))
		assert.Empty(t, desktopOnly.FindString(string(text)), "%s: see \"In a browser\" in gpu/README.md", path)
		return err
	}))
}
