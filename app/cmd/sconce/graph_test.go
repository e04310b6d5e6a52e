package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheSampleGraphsRenderAsTheirWGSLDoes(t *testing.T) {
	const scene = `version = 1
		sky.color = [1, 1, 1]
		camera = [{ position = [0, 0, 2] }]
		projector = [{ type = "sphere", size = 2, edge_fade = 0.9, uvs = true }]
		shape = [{ type = "quad", size = 2, material = { color = [0.7, 0.3, 0.1] }, effects = [%s] }]
		post_effect = [%s]`
	const width, height = 24, 16
	midas := regexp.MustCompile("(?s)```wgsl\r?\n(struct Params.*?)```").FindSubmatch(readFile(t, effectsManual))[1]
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder+"/graphs", os.DirFS("../../../decalfx/graph/samples")))
	t.Chdir(folder)
	require.NoError(t, os.WriteFile("midas.wgsl", midas, 0o666))
	render := func(onMaterial, onPicture string) []float32 {
		require.NoError(t, os.WriteFile("scene.toml", fmt.Appendf(nil, scene, onMaterial, onPicture), 0o666))
		succeed(t, fmt.Sprintf("render scene.toml -o a.pfm --size %dx%d --samples 1 --gi off --disable shadows", width, height))
		file, values := readFile(t, "a.pfm"), make([]float32, 3*width*height)
		require.NoError(t, binary.Read(bytes.NewReader(file[len(file)-4*len(values):]), binary.LittleEndian, values))
		return values
	}
	plain := render("", "")
	for _, c := range []struct{ graph, written, params string }{
		{"cutout", "cutout", ""}, {"cutout", "cutout", "grid = 3"}, {"midas", "midas.wgsl", "grain = 2"},
	} {
		effect := func(shader string) string { return fmt.Sprintf("{ shader = '%s', params = { %s } }", shader, c.params) }
		want := render(effect(c.written), "")
		assert.NotEqual(t, plain, want, c)
		assert.InDeltaSlice(t, want, render(effect(`graphs\`+c.graph+".toml"), ""), 0.01, c)
	}

	// A post effect is not in the radiance.
	picture := func(shader string) []byte {
		require.NoError(t, os.WriteFile("scene.toml", fmt.Appendf(nil, scene, "", "{ shader = '"+shader+"', params.keep_hue = 0.5 }"), 0o666))
		succeed(t, "render scene.toml -o a.png --size 24x16 --samples 1 --gi off --disable shadows")
		return readFile(t, "a.png")
	}
	assert.Equal(t, picture("invert"), picture("graphs/invert.toml"))
}
