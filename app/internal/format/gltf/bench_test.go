package gltf

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func benchmarkLoad(b *testing.B, f *file) {
	data := f.glb()
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		_, _, err := f.loadBytes(data)
		require.NoError(b, err)
	}
}

func BenchmarkMillionInstances(b *testing.B) {
	const count = 1_000_000
	f := newFile()
	f.set("nodes", `[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":%d,"SCALE":%[1]d,"ROTATION":%d}}}}]`,
		add(f, "VEC3", float, count, make([]float32, 3*count), ""), add(f, "VEC4", float, count, make([]float32, 4*count), ""))
	benchmarkLoad(b, f)
}

func BenchmarkManyLights(b *testing.B) {
	nodes := make([]string, 64_000)
	for i := range nodes {
		nodes[i] = fmt.Sprintf(`{"translation":[%d.25,1.5,-2.75],"extensions":{"KHR_lights_punctual":{"light":%[1]d}}}`, i)
	}
	lights := repeated(`{"type":"point","color":[1,0.5,0.25],"range":2,"extras":{"castShadow":false}}`, len(nodes))
	benchmarkLoad(b, newFile().set("nodes", "[%s]", strings.Join(nodes, ",")).set("extensions", `{"KHR_lights_punctual":{"lights":%s}}`, lights))
}

// Each piece is a mesh of 10,000 triangles with a texture of its own, so 25 come near Sponza.
func BenchmarkDistinctMeshesAndImages(b *testing.B) {
	const corners = 30_000
	random, positions, picture := rand.New(rand.NewPCG(1, 2)), make([]float32, 3*corners), image.NewNRGBA(image.Rect(0, 0, 512, 512))
	for i := range positions {
		positions[i], picture.Pix[11*i] = random.Float32(), uint8(random.Uint32())
	}
	encoded := encodePNG(picture)
	for _, pieces := range []int{25, 250} {
		b.Run(fmt.Sprint(pieces), func(b *testing.B) {
			f := newFile()
			f.set("meshes", `[{"primitives":%s}]`, listOf(pieces, func(i int) string {
				return fmt.Sprintf(`{"attributes":{"POSITION":%d},"material":%d}`, add(f, "VEC3", float, corners, positions, ""), i)
			}))
			f.set("materials", "%s", listOf(pieces, func(i int) string { return fmt.Sprintf(`{"emissiveTexture":{"index":%d}}`, i) }))
			f.set("textures", "%s", listOf(pieces, func(i int) string { return fmt.Sprintf(`{"source":%d}`, i) }))
			f.set("images", "%s", listOf(pieces, func(int) string { return fmt.Sprintf(`{"bufferView":%d}`, addView(f, encoded, "")) }))
			benchmarkLoad(b, f)
		})
	}
}

// Every node of the chain has a mesh and is animated. It is loaded, posed and measured.
func BenchmarkDeepChain(b *testing.B) {
	for _, depth := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(depth), func(b *testing.B) {
			f := newFile()
			f.set("nodes", "%s", listOf(depth, func(i int) string {
				if i == 0 {
					return `{"mesh":0}`
				}
				return fmt.Sprintf(`{"mesh":0,"children":[%d]}`, i-1)
			}))
			f.set("animations", `[{"samplers":[{"input":%d,"output":%d}],"channels":%s}]`,
				add(f, "SCALAR", float, 2, []float32{0, 1}, ""), add(f, "VEC3", float, 2, []float32{0, 0, 0, 2, 0, 0}, ""),
				listOf(depth, func(i int) string { return fmt.Sprintf(`{"sampler":0,"target":{"node":%d,"path":"translation"}}`, i) }))
			data := f.glb()
			b.ReportAllocs()
			for b.Loop() {
				model, _, err := f.loadBytes(data)
				require.NoError(b, err)
				require.EqualValues(b, depth+1, model.Bounds(asset.Pose{Play: asset.Play{Clip: asset.AllClips, Seconds: 0.5}}).Max.X())
			}
		})
	}
}

func listOf(count int, entry func(i int) string) string {
	entries := make([]string, count)
	for i := range entries {
		entries[i] = entry(i)
	}
	return "[" + strings.Join(entries, ",") + "]"
}
