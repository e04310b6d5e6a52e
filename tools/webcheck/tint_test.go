package webcheck

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTintTakesEveryRecordedShaderAndPipeline(t *testing.T) {
	var paths []string
	for _, folder := range filepath.SplitList(os.Getenv("RECORDINGS")) {
		entries, err := os.ReadDir(folder)
		require.NoError(t, err)
		for _, entry := range entries {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	files := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		files[filepath.Base(path)] = string(text)
	}
	recording, err := json.Marshal(files)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(scratch+"/check/recording.json", recording, 0o666))

	replayed := outcome[struct {
		Shaders, Pipelines, NativeOnly int
		Faults                         []string
	}](open(t, "/check/?replay", 64, 64, 1, ""))
	t.Logf("%d shaders and %d pipelines, besides %d shaders that have 64-bit numbers or are invalid on purpose", replayed.Shaders, replayed.Pipelines, replayed.NativeOnly)
	assert.Positive(t, replayed.Pipelines)
	for _, fault := range replayed.Faults {
		t.Error(fault)
	}
}
