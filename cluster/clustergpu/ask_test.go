package clustergpu_test

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

type testingT interface {
	gputest.T
	require.TestingT
}

// bothLights asks for cluster_begin_lights in place of a kind.
const bothLights = cluster.ProbeGrid + 1

type query struct {
	Pixel             mgl32.Vec2
	ViewDistance      float32
	Kind, First, Room uint32
}

type answer struct {
	Tile                  [2]uint32
	Slice, Count, Visited uint32
	SliceStart            float32
	InParts, _            uint32
}

// cell is what a shader finds.
type cell struct {
	answer
	indices []uint32
}

//go:embed testdata/ask.wgsl
var askText string

//go:embed testdata/count.wgsl
var countText string

// The bindings sit in an unusual slot, to show that they move.
var askSource = wgsl.Join(cluster.Shader(wgsl.Slot{Binding: 3}), wgsl.File("ask.wgsl", askText))

var asker struct {
	once     sync.Once
	scope    *gpu.Scope
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline
}

// ask looks the queries up in a filled view: once to count, and once to list.
func ask(t testingT, view *clustergpu.View, queries []query) []cell {
	t.Helper()
	if len(queries) == 0 {
		return nil
	}
	queries = slices.Clone(queries)
	counted, _ := runQueries(t, view, queries, 0)
	total := uint32(0)
	for i, a := range counted {
		queries[i].First, queries[i].Room = total, a.Count
		total += a.Count
	}
	answers, indices := runQueries(t, view, queries, int(total))
	cells := make([]cell, len(queries))
	for i, a := range answers {
		cells[i] = cell{a, indices[queries[i].First:][:a.Count]}
		if a.Count != a.Visited {
			t.Fatal("cluster_count and cluster_next disagree: ", a.Count, a.Visited)
		}
		for _, index := range cells[i].indices {
			a.InParts -= index + 1
		}
		if a.InParts != 0 {
			t.Fatal("cluster_thin's parts do not make up the whole: ", cells[i].indices)
		}
		for j := 1; j < len(cells[i].indices); j++ {
			if cells[i].indices[j-1] >= cells[i].indices[j] {
				t.Fatal("indices do not ascend: ", cells[i].indices)
			}
		}
	}
	return cells
}

func runQueries(t testingT, view *clustergpu.View, queries []query, total int) ([]answer, []uint32) {
	t.Helper()
	asker.once.Do(func() {
		asker.scope = gpu.NewScope(gputest.Device(t))
		asker.layout = asker.scope.Layout("ask", slices.Concat(
			gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage(), gpu.WritableStorage(), gpu.WritableStorage()),
			clustergpu.LayoutEntries(3, wgpu.ShaderStageCompute)))
		asker.pipeline = asker.scope.ComputePipeline(asker.scope.Shader("ask", askSource), "ask", asker.layout)
	})
	require.NoError(t, asker.scope.Err())

	scope := gpu.NewScope(gputest.Device(t))
	defer scope.Release()
	const output = wgpu.BufferUsageStorage | wgpu.BufferUsageCopySrc
	in := scope.BufferWith("queries", wgpu.ToBytes(queries), wgpu.BufferUsageStorage)
	answers := scope.Buffer("answers", len(queries)*len(gpu.Bytes(&answer{})), output)
	indices := scope.Buffer("indices", 4*max(total, 1), output)
	group := scope.BindGroup("ask", asker.layout,
		slices.Concat(gpu.Entries(0, gpu.Bind(in), gpu.Bind(answers), gpu.Bind(indices)), view.Entries(3)))
	require.NoError(t, scope.Err())
	gputest.Dispatch(t, asker.pipeline, gpu.Workgroups(len(queries), 64), 1, group)
	return gputest.ReadBuffer[answer](t, answers), gputest.ReadBuffer[uint32](t, indices)
}
