package main

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// inSceneFolder adds WALL.TOML, whose wall is 2 + t*t/2 metres from its camera at whole seconds up to 2.
func inSceneFolder(t *testing.T) {
	inWallFolder(t)
	require.NoError(t, os.WriteFile("WALL.TOML", []byte(`version = 1
		sky.color = [0, 0, 0]
		[[model]]
		file = "wall.gltf"
		keyframes = [{ time = 1, position = [0, 0, -0.5] }, { time = 2, position = [0, 0, -2] }]
		[[camera]]
		position = [0, 0, 2]`), 0o666))
}

func TestFramesShowExactlyTheirMoments(t *testing.T) {
	inSceneFolder(t)
	succeed(t, "render WALL.TOML -o %d.pfm --size 4x4 --gi off --debug depth --time 0.3 --frames 4 --fps 1.6")
	for frame, want := range []float32{2.15, 2.4625, 3.325, 2.0875} {
		assert.InEpsilon(t, want, lastValue(t, fmt.Sprint(frame, ".pfm")), 1e-5, "frame %d", frame)
	}
}

func TestBenchAdvancesTime(t *testing.T) {
	inSceneFolder(t)
	uploaded := func(scene string) int {
		var result benchResult
		require.NoError(t, json.Unmarshal([]byte(succeed(t, "bench --json --size 8x8 --frames 2 --sky 0,0,0 --gi off --disable post "+scene)), &result))
		return result.Counters.BytesUploaded
	}
	assert.Greater(t, uploaded("WALL.TOML"), uploaded("wall.gltf"))
}

func TestAFaultInASceneFileHasItsFileAndLine(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a.toml", []byte("version = 1\n\n[[shape]]\ntype = 'box'\nsize = nan"), 0o666))
	status, _, message := sconce(t.Context(), "render a.toml -o a.png")
	assert.Equal(t, exitFailed, status)
	assert.Equal(t, "sconce: a.toml: line 5: shape.size: NaN is not a finite number above 0\n", message)
}

func TestInfoListsClipsAndViews(t *testing.T) {
	assert.Regexp(t, `(?s)instances +8\n.*1 point, 1 spot, 1 directional.*animation +hoist, 2 s\n.*view +feed, 128x72, from camera dolly`,
		succeed(t, "info ../../internal/format/scenefile/testdata/version1/scene.toml"))
}

func TestADemoRenders(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "render -o demo.pfm --size 1x1 --gi off demo:lights")
	assert.Positive(t, lastValue(t, "demo.pfm"))
}
