package gltf

import (
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"
)

// meshoptFile has a triangle whose views lie in a buffer with no data. More fields override those of the positions' stream.
func meshoptFile(prefix, more string) *file {
	f := newFile()
	compressed := func(stream []byte, length int, fields string) int {
		start := len(f.data)
		f.data = append(f.data, stream...)
		f.views = append(f.views, fmt.Sprintf(
			`{"buffer":1,"byteLength":%d,"extensions":{"%s_meshopt_compression":{"buffer":0,"byteOffset":%d,"byteLength":%d,"count":3,%s}}}`,
			length, prefix, start, len(stream), fields))
		return len(f.views) - 1
	}
	// Only the lowest bytes of x and y change, from a baseline whose z is 3 times 2 to the -1.
	x, y := []byte{1, 0b00_10_01_00, 0, 0, 0, 0, 0, 0}, []byte{1, 0b00_00_10_00, 0, 0, 0, 0, 0, 0}
	stream := binary.LittleEndian.AppendUint32(slices.Concat([]byte{0xa0}, x, y, make([]byte, 4+28)), 0xff000003)
	positions := compressed(stream, 36, `"byteStride":12,"mode":"ATTRIBUTES","filter":"EXPONENTIAL"`+more)
	indices := compressed([]byte{0xd1, 8, 6, 4, 0, 0, 0, 0}, 6, `"byteStride":2,"mode":"INDICES"`)
	return f.set("extensionsRequired", `["%s_meshopt_compression"]`, prefix).
		set("buffers", `[{"byteLength":%d,"uri":%q},{"byteLength":36}]`, len(f.data), dataURI(f.data)).
		primitive(`"attributes":{"POSITION":%d},"indices":%d`,
			f.accessor(`"bufferView":%d,"type":"VEC3","componentType":5126,"count":3`, positions),
			f.accessor(`"bufferView":%d,"type":"SCALAR","componentType":5123,"count":3`, indices))
}

func TestMeshoptViews(t *testing.T) {
	for _, prefix := range []string{"EXT", "KHR"} {
		m := meshoptFile(prefix, "").part(t).Mesh
		require.Equal(t, []mgl32.Vec3{{0, 0, 1.5}, {1, 0, 1.5}, {0, 1, 1.5}}, m.Positions)
		require.Equal(t, []uint32{2, 0, 1}, m.Indices)
	}
}

func TestMeshoptErrors(t *testing.T) {
	for more, want := range map[string]string{
		`"mode":"ZIP"`:      `bufferViews[1]: meshopt: mode "ZIP" is unknown`,
		`"buffer":1`:        "buffers[1]: it has no uri",
		`"byteLength":9999`: "9999 bytes at offset 36 do not fit",
		`"byteLength":40`:   "the data ends too soon",
		`"byteStride":0`:    "byteStride is 0",
		`"count":4`:         "4 elements of 12 bytes are not the view's 36 bytes",
		`"count":4e15`:      "cannot hold",
	} {
		f := meshoptFile("KHR", ","+more)
		_, _, err := f.loadBytes(f.glb())
		require.ErrorContains(t, err, want)
	}
}

func TestMeshoptViewsAreChargedBeforeTheyAreDecoded(t *testing.T) {
	f := newFile()
	f.data = make([]byte, 1<<16)
	f.views[0] = `{"byteLength":1073741824,"extensions":{"EXT_meshopt_compression":{"byteLength":65536,"mode":"ATTRIBUTES","byteStride":256,"count":4194304}}}`
	_, _, err := f.loadBytes(f.glb())
	require.ErrorContains(t, err, "meshopt: with its 4194304 elements the model would unpack")
}
