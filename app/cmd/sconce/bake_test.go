package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/sh"
)

// nook is a wall that its camera sees lit by nothing but a glowing floor.
const nook = `version = 1
	sky.color = [0, 0, 0]
	camera = [{ position = [0, 1, 1], fov = 20 }]
	shape = [
		{ type = "quad", size = [4, 2], position = [0, 1, -1], material = { specular = 0 } },
		{ type = "plane", size = 4, material = { emissive = [1, 1, 1] } },
	]
	probe_grid = [{ position = [0, 1, 0], size = [3, 1.6, 1.6], probes = [3, 3, 3] }]
`

func write(t *testing.T, name, text string) {
	t.Helper()
	require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
}

func TestABakedFileReproducesTheProbesImage(t *testing.T) {
	t.Chdir(t.TempDir())
	render := func(args string) (image []byte, warnings string) {
		status, _, warnings := sconce(t.Context(), "render -o a.pfm --size 8x8 --disable post,contact "+args)
		require.Equal(t, exitDone, status, warnings)
		return readFile(t, "a.pfm"), warnings
	}
	write(t, "nook.toml", nook)
	unbaked, _ := render("nook.toml")
	lit := lastValue(t, "a.pfm")
	require.Greater(t, lit, float32(0.05))

	write(t, "own.toml", nook+"baked.file = 'nook.probes'")
	succeed(t, "bake own.toml -o nook.probes")
	for _, args := range []string{"nook.toml --probes nook.probes", "own.toml"} {
		baked, warnings := render(args)
		assert.Equal(t, unbaked, baked, args)
		assert.NotContains(t, warnings, "different scene")
	}

	write(t, "dark.toml", strings.Replace(nook, "[1, 1, 1]", "[0, 0, 0]", 1))
	_, warnings := render("dark.toml --probes nook.probes")
	assert.Contains(t, warnings, "nook.probes: the probes were baked from a different scene")
	assert.InEpsilon(t, lit, lastValue(t, "a.pfm"), 0.2, "the light is the file's")
}

func TestBadProbesAndFailedBakesAreNamedAndLoseNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	var good strings.Builder
	require.NoError(t, new(sh.Baked).Write(&good))
	old := good.String()
	files := map[string]string{
		"nook.toml": nook, "old.probes": old, "cut.probes": old[:len(old)-1],
		"flipped.probes": old[:20] + "?" + old[21:], "newer.probes": old[:8] + "\x09" + old[9:],
	}
	for name, text := range files {
		write(t, name, text)
	}
	const render = "render nook.toml -o a.png --probes "
	for _, c := range []struct {
		args   string
		status int
		cause  string
	}{
		{render + "gone.probes", exitFailed, "gone.probes"},
		{render + "nook.toml", exitFailed, "nook.toml: not a file of baked probes"},
		{render + "cut.probes", exitFailed, "cut.probes: the file is cut short"},
		{render + "flipped.probes", exitFailed, "flipped.probes: the file is damaged"},
		{render + "newer.probes", exitFailed, "newer.probes: the file is of a newer version, 9"},
		{"bake gone.glb -o old.probes", exitFailed, "gone.glb"},
		{"bake gone.glb -o nowhere/a.probes", exitFailed, "nowhere/a.probes: cannot write"},
		{"bake nook.toml -o ./nook.toml", exitUsage, "the scene itself"},
		{"bake nook.toml -o old.probes --gi off", exitUsage, "nothing to bake"},
		{"bake nook.toml -o old.probes --gi on", exitUsage, "traced, captured, off"},
	} {
		status, _, message := sconce(t.Context(), c.args)
		assert.Equal(t, c.status, status, c.args)
		assert.Contains(t, message, c.cause)
	}
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	status, _, _ := sconce(interrupted, "bake nook.toml -o old.probes")
	assert.Equal(t, exitFailed, status)

	left, err := filepath.Glob("*")
	require.NoError(t, err)
	assert.Len(t, left, len(files))
	assert.Equal(t, old, string(readFile(t, "old.probes")))
}

func TestProgressIsShownOnlyForALongWait(t *testing.T) {
	shown := func(terminal bool, wait time.Duration) string {
		var out strings.Builder
		var now time.Time
		p := &progress{out: &out, terminal: terminal, now: func() time.Time { return now }}
		end := p.begin()
		for step := range 100 {
			now = now.Add(wait / 100)
			p.report(float32(step) / 128)
		}
		end()
		return out.String()
	}
	assert.Empty(t, shown(true, barAfter/2))
	assert.Regexp(t, `^\rIndirect light +38% .*\r +\r$`, shown(true, 2*barAfter))
	assert.Empty(t, shown(false, lineEvery/2))
	assert.Equal(t, "sconce: indirect light: 30%\nsconce: indirect light: 61%\n", shown(false, lineEvery*5/2))
}
