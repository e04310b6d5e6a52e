package gltf

import (
	"bytes"
	"regexp"
	"runtime/metrics"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/gpu/printable"
)

func seeds() []*file {
	return []*file{
		newFile().primitive(`"attributes":{"POSITION":0,"NORMAL":0,"COLOR_0":0},"mode":5`).
			set("nodes", `[{"mesh":0},{"children":[0],"matrix":[1,0,0,0,1,1,0,0,0,0,-1,0,1,2,3,1]}]`).set("scenes", `[{"nodes":[1]}]`),
		newFile().light(`{"type":"spot","spot":{"outerConeAngle":1},"extras":{"castShadow":false}}`),
		sparseFile(`"bufferView":0,`, 1), skinnedFile(), morphedFile(), animatedFile("rotation", "CUBICSPLINE", "VEC4", 6),
		newFile().set("nodes", `[{"mesh":0,"children":[3],"extensions":{"MSFT_lod":{"ids":[1,2]}},"extras":{"MSFT_screencoverage":[0.5,0.2,1e-2]}},
			{"children":[4],"scale":[2,-2,2]},{"mesh":0},{"mesh":0,"translation":[1,0,0]},{"mesh":0.0}]`),
		dracoFile(), meshoptFile("KHR", ""), instancedFile(), cameraFile(), mappedFile(dataURI(onePixelPNG(grey))),
		seamFile(bumpy, nested("extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture/index", "0")).
			pointing([]float32{1}, "/nodes/0/weights/0", "/materials/0/normalTexture/extensions/KHR_texture_transform/rotation"),
	}
}

func FuzzLoad(f *testing.F) {
	for _, seed := range seeds() {
		f.Add(seed.glb())
		f.Add(seed.gltf())
	}
	f.Fuzz(checkLoad)
}

var jsonNumber = regexp.MustCompile(`[:,\[](-?[\d.]+)`)

// FuzzNumbers keeps the JSON valid, which few of FuzzLoad's inputs are. Each two bytes give one of a seed's numbers another value.
func FuzzNumbers(f *testing.F) {
	values := []string{"-1", "0", "1", "2", "3", "4", "6", "0.5", "1e-30", "3e38", "1e5", "4e15", "5120", "5121", "5123", "null"}
	var texts [][]byte
	for i, seed := range seeds() {
		texts = append(texts, seed.gltf())
		f.Add(uint8(i), []byte{7, 1, 20, 3})
	}
	f.Fuzz(func(t *testing.T, seed uint8, edits []byte) {
		text := texts[int(seed)%len(texts)]
		for edits = edits[:min(len(edits), 8)]; len(edits) >= 2; edits = edits[2:] {
			numbers := jsonNumber.FindAllSubmatchIndex(text, -1)
			at := numbers[int(edits[0])%len(numbers)]
			text = slices.Concat(text[:at[2]], []byte(values[int(edits[1])%len(values)]), text[at[3]:])
		}
		checkLoad(t, text)
	})
}

func allocatedBytes() int64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// checkLoad checks that memory is bounded, and that whatever loads keeps the promises of package asset.
func checkLoad(t *testing.T, data []byte) {
	before := allocatedBytes()
	model, _, err := newFile().loadBytes(data)
	if !bytes.Contains(bytes.ToLower(data), []byte("images")) { // which have limits of their own
		require.Less(t, allocatedBytes()-before, 4*limits.UnpackedBytes+1000*int64(len(data)))
	}
	if err != nil {
		require.Equal(t, printable.Name(err.Error()), string([]rune(err.Error())))
		return
	}
	require.NoError(t, model.Validate())
	model.Bounds(asset.Pose{Play: asset.Play{Clip: asset.AllClips, Seconds: 0.5}})
	for i, node := range model.Nodes {
		require.True(t, node.Parent >= asset.NoParent && node.Parent < i)
		require.InDelta(t, 1, node.Transform.Rotation.Len(), 1e-5)
		for _, part := range node.AllParts() {
			require.NotNil(t, part.Material)
			m := part.Mesh
			if m.Bounds().Finite() {
				require.NoError(t, m.Validate())
			}
			require.Zero(t, len(m.Indices)%(3-int(m.Topology)))
			require.Less(t, int(slices.Max(m.Indices)), len(m.Positions))
			require.Subset(t, []int{0, len(m.Positions)}, []int{len(m.Normals), len(m.Tangents), len(m.UVs[0]), len(m.UVs[1]), len(m.Colors)})
			for _, normal := range m.Normals {
				require.InDelta(t, 1, normal.Len(), 1e-5)
			}
		}
	}
}
