package main

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"image/jpeg"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sconce(ctx context.Context, line string) (status int, out, err string) {
	var stdout, stderr strings.Builder
	status = run(&console{Context: ctx, out: &stdout, err: &stderr}, strings.Fields(line))
	return status, stdout.String(), stderr.String()
}

func succeed(t *testing.T, line string) string {
	t.Helper()
	status, out, err := sconce(t.Context(), line)
	require.Equal(t, exitDone, status, err)
	return out
}

// inWallFolder moves to a folder with wall.gltf: a matte wall of albedo 0.5, lit by pi lux, which
// the camera "near" faces from 2 m and the camera "far" from 5 m.
func inWallFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	corners, err := binary.Append(nil, binary.LittleEndian, []float32{-20, -20, 0, 20, -20, 0, 0, 20, 0})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("wall.gltf", []byte(`{
		"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2, 3]}],
		"extensionsUsed": ["KHR_lights_punctual", "KHR_materials_specular"],
		"extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 3.14159265}]}},
		"nodes": [{"mesh": 0}, {"camera": 0, "translation": [0, 0, 2], "name": "near"}, {"camera": 0, "translation": [0, 0, 5], "name": "far"},
			{"extensions": {"KHR_lights_punctual": {"light": 0}}}],
		"cameras": [{"type": "perspective", "perspective": {"yfov": 0.8, "znear": 0.1}}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
		"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.5, 1], "metallicFactor": 0},
			"extensions": {"KHR_materials_specular": {"specularFactor": 0}}}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}],
		"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,`+base64.StdEncoding.EncodeToString(corners)+`"}]
	}`), 0o666))
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

// lastValue returns the blue of a PFM's top right pixel.
func lastValue(t *testing.T, path string) float32 {
	t.Helper()
	data := readFile(t, path)
	return math.Float32frombits(binary.LittleEndian.Uint32(data[len(data)-4:]))
}

func TestAJPEGShowsWhatThePNGShows(t *testing.T) {
	inWallFolder(t)
	const render = "render wall.gltf --size 8x6 --sky 0,0,2 --gi off --exposure -1 -o "
	succeed(t, render+"a.png")
	succeed(t, render+"a.JPG")
	want, err := png.Decode(bytes.NewReader(readFile(t, "a.png")))
	require.NoError(t, err)
	got, err := jpeg.Decode(bytes.NewReader(readFile(t, "a.JPG")))
	require.NoError(t, err)
	require.Equal(t, want.Bounds(), got.Bounds())
	wantR, wantG, wantB, _ := want.At(4, 3).RGBA()
	r, g, b, _ := got.At(4, 3).RGBA()
	assert.InDeltaSlice(t, []uint32{wantR, wantG, wantB}, []uint32{r, g, b}, 3<<8)
}

func TestRenderWritesRadianceDepthAndPictures(t *testing.T) {
	inWallFolder(t)
	succeed(t, "render wall.gltf -o lit-%02d.PFM --frames 2 --size 8x6 --sky 0,0,2 --gi off --samples 2 --exposure 9")
	assert.InEpsilon(t, 1.5, lastValue(t, "lit-01.PFM"), 0.01)

	succeed(t, "render wall.gltf -o depth.pfm --size 8x6 --sky 0,0,0 --gi off --debug depth --camera far")
	assert.InEpsilon(t, 5, lastValue(t, "depth.pfm"), 1e-5)

	succeed(t, "render wall.gltf -o wall.png --size 8x6 --sky 0,0,0 --gi off --exposure -1 --tone-map neutral --disable post,clusters,culling")
	picture, err := png.Decode(bytes.NewReader(readFile(t, "wall.png")))
	require.NoError(t, err)
	red, _, _, _ := picture.At(7, 5).RGBA()
	assert.InDelta(t, 126, red>>8, 1, "0.25, less the tone map's 0.04, as sRGB")
}

func TestARenderedHDRServesAsASky(t *testing.T) {
	inWallFolder(t)
	succeed(t, "render wall.gltf -o sky.hdr --size 8x4 --sky 0,0,0 --gi off")
	succeed(t, "render wall.gltf -o lit.pfm --size 1x1 --sky sky.hdr --gi off")
	assert.InEpsilon(t, 0.75, lastValue(t, "lit.pfm"), 0.015)
}

func TestFailuresNameTheirCauseAndKeepTheOldOutput(t *testing.T) {
	inWallFolder(t)
	require.NoError(t, os.WriteFile("old.png", []byte("old"), 0o666))
	require.NoError(t, os.WriteFile("empty.glb", nil, 0o666))
	for _, c := range []struct {
		args   string
		status int
		cause  string
	}{
		{"gone.glb", exitFailed, "gone.glb"},
		{"empty.glb", exitFailed, "empty.glb: the file is empty"},
		{"demo:nothing", exitFailed, "materials"},
		{"wall.gltf --camera \x1b[2J", exitFailed, `["near" "far"]`},
		{"wall.gltf --sky gone.hdr", exitFailed, "gone.hdr"},
		{"wall.gltf -o nowhere/a.png", exitFailed, "nowhere/a.png: cannot write"},
		{"wall.gltf -o a.gif", exitUsage, ".png"},
		{"wall.gltf --sky 1,2", exitUsage, "R,G,B"},
		{"wall.gltf --size 100000x100000", exitUsage, "limit"},
		{"wall.gltf --size big", exitUsage, "1280x720"},
		{"wall.gltf --exposure nan", exitUsage, "finite"},
		{"wall.gltf --exposure-compensation nan", exitUsage, "-100 to 100"},
		{"wall.gltf --local-exposure 3", exitUsage, "0 to 2"},
		{"wall.gltf --bloom 31", exitUsage, "0 to 30"},
		{"wall.gltf --tone-map aces", exitUsage, "natural, neutral, none"},
		{"wall.gltf --lut gone.cube", exitFailed, "gone.cube"},
		{"wall.gltf --lut old.png", exitFailed, "old.png: line 1"},
		{"wall.gltf --disable gravity", exitUsage, "culling"},
		{"wall.gltf --frames 2", exitUsage, "%04d"},
		{"wall.gltf --fps 0", exitUsage, "--fps"},
		{"wall.gltf --debug bones", exitUsage, "albedo"},
		{"wall.gltf --animation run", exitFailed, `wall.gltf: no animation is named "run"`},
	} {
		status, _, message := sconce(t.Context(), "render -o old.png "+c.args)
		assert.Equal(t, c.status, status, c.args)
		assert.Contains(t, message, c.cause)
		assert.NotContains(t, message, "\x1b")
	}
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	status, _, _ := sconce(interrupted, "render wall.gltf -o old.png --size 2x2 --sky 0,0,0 --gi off")
	assert.Equal(t, exitFailed, status)
	assert.Equal(t, "old", string(readFile(t, "old.png")))
	files, err := filepath.Glob("*")
	require.NoError(t, err)
	assert.Equal(t, []string{"empty.glb", "old.png", "wall.gltf"}, files)
}

func TestBenchPrintsOneLineOfJSON(t *testing.T) {
	inWallFolder(t)
	// With culling, the number of draws would depend on how many frames had fitted into the warm-up.
	out := succeed(t, "bench wall.gltf --json --size 8x8 --frames 2 --sky 0,0,0 --gi off --disable post,culling --raster hardware")
	assert.Equal(t, 1, strings.Count(out, "\n"))
	var result benchResult
	require.NoError(t, json.Unmarshal([]byte(out), &result))
	assert.NotEmpty(t, result.Adapter)
	assert.Positive(t, result.MsPerFrame)
	assert.GreaterOrEqual(t, result.WorstMs, max(result.MsPerFrame, result.CPUMs))
	assert.GreaterOrEqual(t, result.WorstOf, timedFrames)
	assert.Contains(t, result.Passes, "deferred")
	c := result.Counters
	assert.Equal(t, []int{1, 1, 1, 1}, []int{c.LightsVisible, c.InstancesDrawn, c.DrawCalls, c.ViewsRendered})
}

func TestInfo(t *testing.T) {
	inWallFolder(t)
	assert.Regexp(t, `(?s)adapter .*demo:materials.*effect +invert, for the picture: amount`, succeed(t, "info"))
	assert.Regexp(t, `(?s)triangles +1\n.*1 directional.*camera +near\ncamera +far`, succeed(t, "info wall.gltf"))
}
