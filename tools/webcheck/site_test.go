package webcheck

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheViewerIsASmallDownload(t *testing.T) {
	program, err := os.ReadFile(site + "/viewer/main.wasm")
	require.NoError(t, err)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(program)
	require.NoError(t, err)
	require.NoError(t, packer.Close())
	t.Logf("%d bytes gzipped", packed.Len())
	assert.LessOrEqual(t, packed.Len(), 6_000_000)
}

func TestTheFrontPageLeadsEverywhereAndFitsAPhone(t *testing.T) {
	p := open(t, "/a/folder/", 360, 720, 1, "")
	assert.Empty(t, evaluate[[]string](p, `Promise.all([...document.querySelectorAll("a, img")].map(e => fetch(e.href ?? e.src)))
		.then(answers => answers.filter(a => !a.ok).map(a => a.url))`))
	assert.LessOrEqual(t, evaluate[int](p, `document.documentElement.scrollWidth`), 360)
	pictures, err := filepath.Glob(site + "/images/demo-*")
	require.NoError(t, err)
	assert.Equal(t, len(pictures), evaluate[int](p, `document.querySelectorAll("section a[href*=demo]").length`), "each demo has a card")
}

func TestWithNoWebGPUThePageSaysSo(t *testing.T) {
	p := open(t, "/a/folder/thaw/", 360, 720, 1, `delete Navigator.prototype.gpu`)
	p.until("it says so", func() bool { return p.notice() != "" })
	assert.Contains(t, p.notice(), "This page needs WebGPU")
}

func TestAFailureIsShownAsText(t *testing.T) {
	p := open(t, "/a/folder/viewer/?gi=<b>bold</b>", 360, 720, 1, "")
	p.until("it stops", func() bool { return p.notice() != "" })
	assert.Contains(t, p.notice(), "<b>bold</b>")
}

// A triangle of one colour, which no light or exposure changes. Its corners are in a file of their own.
const triangle = `{"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_unlit"],
	"scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
	"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.216, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]}],
	"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "data/corners.bin", "byteLength": 36}]}`

func TestADroppedModelShowsAndAKeyMovesTheCamera(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "<img src=missing>")
	corners, err := binary.Append(nil, binary.LittleEndian, [...]float32{-1, -1, 0, 1, -1, 0, 0, 1, 0})
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(folder+"/data", 0o777))
	require.NoError(t, os.WriteFile(folder+"/data/corners.bin", corners, 0o666))
	require.NoError(t, os.WriteFile(folder+"/<b>triangle.gltf", []byte(triangle), 0o666))

	p := open(t, "/a/folder/viewer/?gi=off", 200, 200, 1, "")
	p.untilTrue(`document.querySelector("canvas").width == 200`)
	for _, kind := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		send(p, input.DispatchDragEvent, input.DispatchDragEventParams{
			Type: kind, X: 100, Y: 120, Data: &input.DragData{Items: []*input.DragDataItem{}, Files: []string{folder}, DragOperationsMask: 1},
		})
	}
	var before image.Rectangle
	p.until("the triangle shows", func() bool {
		before = orange(p.screenshot("dropped"))
		return before.Dx() > 50
	})
	assert.Zero(t, evaluate[int](p, `document.querySelectorAll("img, b").length`), "a name is never taken as HTML")

	p.key(keyDown, "KeyS", "s")
	p.until("the camera backs away", func() bool {
		after := orange(p.screenshot("moved"))
		return !after.Empty() && after.Dx() < before.Dx()*3/4
	})
}

// orange returns the box around the triangle's colour.
func orange(picture image.Image) (box image.Rectangle) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if c := channels(picture.At(x, y)); c[0] > 250 && c[1] > 124 && c[1] < 132 && c[2] < 4 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func channels(c color.Color) [3]float64 {
	r, g, b, _ := c.RGBA()
	return [3]float64{float64(r >> 8), float64(g >> 8), float64(b >> 8)}
}
