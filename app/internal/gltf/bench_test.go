package gltf

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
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
