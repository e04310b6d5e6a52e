package gltf

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/internal/base/limits"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	f := newFile().set("nodes", `[{"name":"v\"1.0 ","mesh":0.00,"translation":[1.0,2.05,3.0e1]}]`)
	want := f.load(t)
	assert.Equal(t, `v"1.0 `, want.Nodes[0].Name)
	assert.EqualValues(t, [3]float32{1, 2.05, 30}, want.Nodes[0].Transform.Position)
	for name, data := range map[string][]byte{
		"data URI":        f.gltf(),
		"byte order mark": slices.Concat([]byte("\ufeff"), f.gltf()),
		"CRLF":            bytes.ReplaceAll(f.gltf(), []byte("\n"), []byte("\r\n")),
		"exponents":       []byte(strings.NewReplacer(`"count":3`, `"count":0.3E+1`, "5126", "5.126e3", `"buffer":0`, `"buffer":-0.0`).Replace(string(f.gltf()))),
		"bytes after GLB": slices.Concat(f.glb(), []byte("more than a chunk header")),
	} {
		got, _, err := f.loadBytes(data)
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestURIs(t *testing.T) {
	for uri, path := range map[string]string{
		"./a.bin":          "models/a.bin",
		"../up/a b.bin":    "up/a b.bin",
		`..\up\a.bin`:      "up/a.bin",
		"%E2%9D%A4%20.bin": "models/❤ .bin",
		"❤+#.bin":          "models/❤+#.bin",
		"A.bin":            "models/a.BIN",
		"100%.bin":         "models/100%.bin",
		"a%20b.bin":        "models/a%20b.bin",
	} {
		f := newFile()
		model, _, err := f.with(path, f.data).loadBytes(f.json(fmt.Sprintf(`,"uri":%q`, uri)))
		require.NoError(t, err, uri)
		assert.Equal(t, triangle, model.Nodes[0].Parts[0].Mesh.Positions)
	}
}

func TestOptionalExtensionWarnsOnce(t *testing.T) {
	newFile().set("extensionsUsed", `["X_y","KHR_materials_ior","X_y"]`).set("extensionsRequired", `["KHR_mesh_quantization"]`).load(t, `"X_y"`)
}

func TestDamagedContainers(t *testing.T) {
	glb := newFile().glb()
	for data, want := range map[string]string{
		"":                                     "the file is empty",
		"solid cube":                           "not a glTF file",
		"{}":                                   "no asset.version",
		"\xff\xfe{\x00":                        "UTF-16",
		"version https://git-lfs.github.com/":  "Git LFS pointer",
		"{\n  \"asset\": NaN}":                 "line 2, column 12: bad JSON",
		"glTF\x01\x00\x00\x00\x0c\x00\x00\x00": "GLB version 1",
		"glTF\x02\x00\x00\x00\x00\x00\x00\x00": "no JSON chunk",
		string(glb[:12]) + "\xff\xff\xff\xff" + string(glb[16:]): `chunk "JSON" is truncated`,
	} {
		_, _, err := newFile().loadBytes([]byte(data))
		assert.ErrorContains(t, err, want)
	}
	for length := 4; length < len(glb); length++ {
		_, _, err := newFile().loadBytes(glb[:length])
		require.ErrorContains(t, err, "truncated")
	}
}

// positionsFile has positions that are described by the given fields.
func positionsFile(fields string) *file {
	return newFile().set("accessors", `[{"type":"VEC3","componentType":5126,"count":3,%s}]`, fields)
}

func attributeFile[T stored](use, kind string, component componentType, count int, values ...T) *file {
	f := newFile()
	return f.primitive(use, add(f, kind, component, count, values, ""))
}

func TestDamagedDocuments(t *testing.T) {
	const indexed, huge = `"attributes":{"POSITION":0},"indices":%d`, "9223372036854775807"
	withBuffer := func(uri string) *file { return newFile().set("buffers", `[{"byteLength":36,"uri":%q}]`, uri) }
	withImage := func(data []byte) *file { return newFile().textured(`{"uri":"a.png"}`).with("models/a.png", data) }
	pipe := withBuffer("pipe")
	pipe.beside["models/pipe"] = &fstest.MapFile{Mode: fs.ModeNamedPipe}
	for _, test := range []struct {
		want string
		file *file
	}{
		{`glTF "1.0" is not supported`, newFile().set("asset", `{"version":"1.0"}`).set("nodes", "{}")},
		{`glTF "2.1" is not supported`, newFile().set("asset", `{"version":"2.1","minVersion":"2.1"}`)},
		{`"X_\x1b" is not supported`, newFile().set("extensionsRequired", `["X_\u001b"]`)},
		{"nodes[1].children[2]: expected a whole number, found number 1.5", newFile().set("nodes", `[{},{"children":[0,0,1.5]}]`)},
		{"nodes[1].name: expected a string, found object", newFile().set("nodes", `[{},{"name":{"a":1}}]`)},
		{"scenes[1] does not exist", newFile().set("scene", "1").set("scenes", "[{}]")},
		{"scenes[0]: nodes[-1] does not exist", newFile().set("scenes", `[{"nodes":[-1]}]`)},
		{"nodes[0]: children: nodes[1] does not exist", newFile().set("nodes", `[{"children":[1]}]`)},
		{"nodes[2]: it has two parents", newFile().set("nodes", `[{"children":[2]},{"children":[2]},{}]`)},
		{"cycle", newFile().set("nodes", `[{},{"children":[0,2]},{"children":[1]}]`)},
		{"scale must be a list of 3 numbers, not of 2", newFile().set("nodes", `[{"scale":[1,1]}]`)},
		{"scale[1] is not a finite number", newFile().set("nodes", `[{"scale":[1,null,1]}]`)},
		{"scale[2] is not a finite number", newFile().set("nodes", `[{"scale":[1,1,1e39]}]`)},
		{"must be affine", newFile().set("nodes", `[{"matrix":[1,0,0,5,0,1,0,0,0,0,1,0,0,0,0,1]}]`)},
		{"meshes[0].primitives[0]: mode 7 is unknown", newFile().primitive(`"attributes":{"POSITION":0},"mode":7`)},
		{"materials[-1] does not exist", newFile().primitive(`"attributes":{"POSITION":0},"material":-1`)},
		{"index 3, past the 3 vertices", attributeFile[uint8](indexed, "SCALAR", unsignedByte, 3, 0, 1, 3)},
		{"not an unsigned SCALAR", attributeFile[float32](indexed, "SCALAR", float, 3, 0, 1, 2)},
		{"has 1 elements, but POSITION has 3", attributeFile[float32](`"attributes":{"POSITION":0,"NORMAL":%d}`, "VEC3", float, 1, 0, 0, 1)},
		{"element 0 holds NaN", attributeFile(`"attributes":{"POSITION":%d}`, "VEC3", float, 1, 0, nan, 0)},
		{"not VEC3", positionsFile(`"type":"VEC2"`)},
		{"componentType 5124 is unknown", positionsFile(`"componentType":5124`)},
		{"negative", positionsFile(`"count":-1`)},
		{"do not fit", positionsFile(`"bufferView":0,"byteOffset":1`)},
		{"do not fit", positionsFile(`"bufferView":0,"byteOffset":` + huge)},
		{"do not fit", positionsFile(`"bufferView":0,"count":` + huge)},
		{"limit of 256 MiB", positionsFile(`"count":` + huge)},
		{"sparse: index 3 is past", sparseFile("", 3)},
		{"sparse: count is 4", positionsFile(`"sparse":{"count":4}`)},
		{"byteStride is 4", newFile().set("bufferViews", `[{"byteLength":36,"byteStride":4}]`)},
		{"do not fit in the 36 of buffers[0]", newFile().set("bufferViews", `[{"byteLength":%s,"byteOffset":%[1]s}]`, huge)},
		{"buffers[0]: byteLength is", newFile().set("buffers", `[{"byteLength":%s}]`, huge)},
		{`"gone.bin": file does not exist`, withBuffer("gone.bin")},
		{"never opened", withBuffer("file:///models/model")},
		{"never opened", withBuffer(`C:\a.bin`)},
		{"never opened", withBuffer("%2Fmodels/model")},
		{"leads outside", withBuffer("../%2e%2e/a.bin")},
		{"not a regular file", pipe},
		{"bad data URI", withBuffer("data:;base64,!")},
		{`alphaMode is "mask"`, newFile().material(`{"alphaMode":"mask"}`)},
		{"wrapS 7 is unknown", mappedFile("gone.png").set("samplers", `[{"wrapS":7}]`)},
		{`images[0]: "a.png": not a PNG, JPEG, WebP or KTX2`, withImage([]byte("DDS image"))},
		{`images[0]: "a.png": the image cannot be decoded`, withImage(onePixelPNG(white)[:45])},
		{"60000x60000, past the limit", withImage(pngClaiming(60000))},
		{`type is "area"`, newFile().light(`{"type":"area"}`)},
		{"must not be negative", newFile().light(`{"type":"point","intensity":-1}`)},
		{"outerConeAngle is 45", newFile().light(`{"type":"spot","spot":{"outerConeAngle":45}}`)},
		{"cameras[0]: yfov is 60", cameraFile().set("cameras", `[{"perspective":{"yfov":60,"znear":1}}]`)},
		{"nested past the limit", newFile().set("extras", "%s", strings.Repeat("[", limits.JSONDepth))},
		{"longer than the limit", newFile().set("nodes", "%s", repeated("0", limits.JSONListLength+1))},
	} {
		_, _, err := test.file.loadBytes(test.file.glb())
		assert.ErrorContains(t, err, test.want)
	}
}

// Each entry of these files is within the limits, and only their number is not.
func TestSmallFilesCannotMultiply(t *testing.T) {
	overlapping, images := newFile(), newFile()
	view := addView(overlapping, make([]uint8, 3<<16), "")
	var primitives, materials, textures, sources []string
	for i := range 1000 {
		positions := overlapping.accessor(`"bufferView":%d,"type":"VEC3","componentType":5121,"count":%d`, view, 1<<16)
		primitives = append(primitives, fmt.Sprintf(`{"attributes":{"POSITION":%d},"material":%d}`, positions, i))
		materials = append(materials, fmt.Sprintf(`{"normalTexture":{"index":%d}}`, i))
		textures = append(textures, fmt.Sprintf(`{"source":%d}`, i))
		sources = append(sources, fmt.Sprintf(`{"uri":%q}`, dataURI(pngClaiming(limits.ImageSide))))
	}
	for _, f := range []*file{overlapping, images} {
		f.set("meshes", `[{"primitives":[%s]}]`, strings.Join(primitives, ","))
	}
	overlapping.set("materials", "%s", repeated("{}", 1000))
	images.set("accessors", "%s", repeated(images.accessors[0], 1001)).set("materials", "[%s]", strings.Join(materials, ",")).
		set("textures", "[%s]", strings.Join(textures, ",")).set("images", "[%s]", strings.Join(sources, ","))
	instances := newFile().set("nodes", "%s", repeated(`{"mesh":0}`, 5000)).
		set("meshes", `[{"primitives":%s}]`, repeated(`{"attributes":{"POSITION":0}}`, 5000))

	for want, f := range map[string]*file{"would unpack to more": overlapping, "images have more": images, "draws more": instances} {
		_, _, err := f.loadBytes(f.glb())
		assert.ErrorContains(t, err, want+" than the limit")
	}
}
