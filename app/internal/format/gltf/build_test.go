package gltf

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// file builds a glTF file. It starts as one node that draws a triangle, whose positions are accessor 0.
type file struct {
	fields           map[string]string // top-level JSON
	views, accessors []string
	data             []byte
	beside           fstest.MapFS
}

func newFile() *file {
	f := &file{beside: fstest.MapFS{}, fields: map[string]string{"asset": `{"version":"2.0"}`, "nodes": `[{"mesh":0}]`}}
	add(f, "VEC3", float, 3, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}, "")
	return f.primitive(`"attributes":{"POSITION":0}`)
}

func (f *file) set(field, format string, args ...any) *file {
	f.fields[field] = fmt.Sprintf(format, args...)
	return f
}

func (f *file) primitive(format string, args ...any) *file {
	return f.set("meshes", `[{"primitives":[{`+format+`}]}]`, args...)
}

func (f *file) material(json string) *file {
	return f.primitive(`"attributes":{"POSITION":0},"material":0`).set("materials", "[%s]", json)
}

// textured gives the triangle a base colour map.
func (f *file) textured(image string) *file {
	return f.material(`{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}`).
		set("textures", `[{"source":0}]`).set("images", "[%s]", image)
}

func (f *file) light(json string) *file {
	return f.set("nodes", `[{"extensions":{"KHR_lights_punctual":{"light":0}}}]`).
		set("extensions", `{"KHR_lights_punctual":{"lights":[%s]}}`, json)
}

func (f *file) with(name string, data []byte) *file {
	f.beside[name] = &fstest.MapFile{Data: data}
	return f
}

func (f *file) accessor(format string, args ...any) int {
	f.accessors = append(f.accessors, "{"+fmt.Sprintf(format, args...)+"}")
	return len(f.accessors) - 1
}

type stored interface {
	int8 | uint8 | int16 | uint16 | uint32 | float32
}

func addView[T stored](f *file, values []T, more string) int {
	start := len(f.data)
	f.data, _ = binary.Append(f.data, binary.LittleEndian, values)
	f.views = append(f.views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d%s}`, start, len(f.data)-start, more))
	return len(f.views) - 1
}

func add[T stored](f *file, kind string, component componentType, count int, values []T, more string) int {
	return f.accessor(`"bufferView":%d,"type":%q,"componentType":%d,"count":%d%s`, addView(f, values, ""), kind, component, count, more)
}

func (f *file) json(buffer string) []byte {
	fields := map[string]string{
		"buffers":     fmt.Sprintf(`[{"byteLength":%d%s}]`, len(f.data), buffer),
		"bufferViews": "[" + strings.Join(f.views, ",") + "]",
		"accessors":   "[" + strings.Join(f.accessors, ",") + "]",
	}
	maps.Copy(fields, f.fields)
	var members []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		members = append(members, fmt.Sprintf("%q:%s", name, fields[name]))
	}
	return []byte("{" + strings.Join(members, ",\n") + "}")
}

func (f *file) gltf() []byte {
	return f.json(`,"uri":"data:application/gltf-buffer;base64,` + base64.StdEncoding.EncodeToString(f.data) + `"`)
}

func (f *file) glb() []byte {
	text := f.json("")
	size := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), size(2), size(28+len(text)+len(f.data)),
		size(len(text)), []byte("JSON"), text, size(len(f.data)), []byte("BIN\x00"), f.data)
}

// loadBytes loads data as a model in the folder "models", among the other files.
func (f *file) loadBytes(data []byte) (model *asset.Model, warnings []string, err error) {
	f.with("models/model", data)
	model, err = Load(f.beside, "models/model", func(w string) { warnings = append(warnings, w) })
	return model, warnings, err
}

// load requires that the file loads, with one warning that holds each of the given texts.
func (f *file) load(t *testing.T, wantWarnings ...string) *asset.Model {
	t.Helper()
	model, warnings, err := f.loadBytes(f.glb())
	require.NoError(t, err)
	require.Len(t, warnings, len(wantWarnings))
	for i, want := range wantWarnings {
		require.Contains(t, warnings[i], want)
	}
	return model
}

func (f *file) part(t *testing.T, wantWarnings ...string) asset.Part {
	t.Helper()
	return f.load(t, wantWarnings...).Nodes[0].Parts[0]
}

func repeated(entry string, count int) string {
	return "[" + strings.Repeat(entry+",", count-1) + entry + "]"
}
