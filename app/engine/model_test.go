package engine

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// files holds a green triangle that fills a flat view.
var files = fstest.MapFS{"green.gltf": {Data: fmt.Appendf(nil, `{
	"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
	"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
	"bufferViews": [{"buffer": 0, "byteLength": 36}],
	"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,%s"}]}`,
	base64.StdEncoding.EncodeToString(wgpu.ToBytes([]float32{-2, -2, -1, 9, -2, -1, -2, 9, -1})))}}

func TestLoadPlaceRemoveUnload(t *testing.T) {
	e := quiet(1)
	var model, missing *Model
	var placed *Placement
	h := start(t, e, 2, 2, func(tick *Tick) error {
		tick.View(plain(0, asset.At(0, 0, 0)))
		switch tick.Index {
		case 0:
			model, missing = e.LoadFS(files, "green.gltf"), e.LoadFS(files, "gone.gltf")
			placed = e.Place(Still{Model: model})
			assert.False(t, model.Ready())
		case 1:
			assert.Len(t, model.Asset().Nodes, 1)
			assert.ErrorIs(t, missing.Err(), fs.ErrNotExist)
			assert.ErrorContains(t, missing.Err(), "gone.gltf")
		case 2:
			e.Unload(model)
		case 3:
			e.Remove(placed)
			e.Remove(placed)
		case 4:
			tick.Draw(Draw{Model: model})
		}
		return nil
	})
	for tick, want := range []mgl32.Vec3{black, green, green, black} {
		assert.Equal(t, want, seen(t, h, 0)[0], "tick %d", tick)
		require.NoError(t, h.Advance(time.Second))
	}
	assert.ErrorIs(t, h.Render(), ErrUnloaded)
}

func TestAFaultyMeshIsNamed(t *testing.T) {
	e := quiet(1)
	broken := glowing(red)
	broken.Nodes[0].Name, broken.Nodes[0].Parts[0].Mesh.Indices[0] = "sign", 99
	e.Place(Still{Model: e.Add(broken)})
	h := start(t, e, 1, 1, func(*Tick) error { return nil })
	assert.ErrorContains(t, h.Render(), `node 0 ("sign"): mesh: index 99`)
}
