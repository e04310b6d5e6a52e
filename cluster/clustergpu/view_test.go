package clustergpu_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

var ahead = mgl32.Vec3{0, 0, -10}

// lightsAhead returns the lights in the cell of the point ahead.
func lightsAhead(t *testing.T, view *clustergpu.View, s shot) []uint32 {
	t.Helper()
	q, _ := s.locate(ahead)
	q.Kind = uint32(bothLights)
	return ask(t, view, []query{q})[0].indices
}

func TestViewsShareAnEncoder(t *testing.T) {
	r, c := seeded(1), newClusterer(t, cluster.Config{})
	shots := []shot{r.shot(perspective(70, 0.1, inf), 3), r.shot(orthographic(10, -20, 20), 3), plainShot(1, 1)}
	solids := slices.Concat(r.scatter(shots[0], 200, 0, 20, 0.5, 4), r.scatter(shots[2], 200, 0, 20, 0.5, 4))
	replace(t, c, solids.elements()...)
	views := []*clustergpu.View{newView(t, c), newView(t, c), newView(t, c)}
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) (err error) {
		for i, s := range shots {
			err = cmp.Or(err, views[i].Fill(encoder, nil, s.View, s.width, s.height))
		}
		return err
	})
	for i, s := range shots {
		require.Greater(t, requireComplete(t, views[i], s, solids, 10), 500)
	}
}

func TestEveryConfigIsComplete(t *testing.T) {
	for _, config := range []cluster.Config{
		{Slices: 4, MinTilePixels: 1000}, {Slices: 128, MinTilePixels: 1}, {MinTilePixels: 13}, {MaxListBytes: 1},
	} {
		c, s := newClusterer(t, config), plainShot(510, 505)
		solids := seeded(1).scatter(s, 300, -2, 40, 0.1, 3)
		replace(t, c, solids.elements()...)
		view := newView(t, c)
		for _, view.Bypass = range []bool{false, true} {
			fill(t, view, s)
			require.Greater(t, requireComplete(t, view, s, solids, 10), 500)
		}
	}
}

func TestShortStorageGrows(t *testing.T) {
	c, s := newClusterer(t, cluster.Config{}), plainShot(128, 64)
	solids := seeded(1).scatter(s, 1500, 1, 20, 50, 100)
	replace(t, c, solids.elements()...)
	view := newView(t, c)

	fill(t, view, s)
	require.True(t, view.Stats().Overflowed)
	require.Positive(t, requireComplete(t, view, s, solids, 2))
	lists := view.Entries(0)[1].Buffer

	fill(t, view, s)
	require.False(t, view.Stats().Overflowed)
	require.NotSame(t, lists, view.Entries(0)[1].Buffer)
	require.Positive(t, requireComplete(t, view, s, solids, 2))
	lists = view.Entries(0)[1].Buffer

	fill(t, view, s)
	require.Same(t, lists, view.Entries(0)[1].Buffer)
}

func TestACellHasNoCap(t *testing.T) {
	count := 300_000
	if onCPU(t) {
		count = 5000 // Mesa 22 ends long loops
	}
	c, s := newClusterer(t, cluster.Config{}), plainShot(40, 40)
	replace(t, c, slices.Repeat([]cluster.Element{cluster.Point(ahead, 0.1)}, count)...)
	view := newView(t, c)
	fill(t, view, s)
	require.Equal(t, count, len(lightsAhead(t, view, s)))
}

func TestAMillionElements(t *testing.T) {
	c, s := newClusterer(t, cluster.Config{}), plainShot(64, 64)
	r, elements := seeded(1), make([]cluster.Element, 1_000_000)
	var want []uint32
	for i := range elements {
		position := mgl32.Vec3{r.between(-50, 50), r.between(-50, 50), r.between(2, 50)} // behind
		if r.IntN(500) == 0 || i == 0 || i == len(elements)-1 {
			position, want = ahead, append(want, uint32(i))
		}
		elements[i] = cluster.Point(position, 1)
	}
	replace(t, c, elements...)
	view := newView(t, c)
	fill(t, view, s)
	require.Equal(t, want, lightsAhead(t, view, s))
	require.Equal(t, [4]int{cluster.PointLight: len(want)}, visible(view))
}

func TestEmptyViews(t *testing.T) {
	c, s := newClusterer(t, cluster.Config{}), plainShot(1, 1)
	view := newView(t, c)
	require.Empty(t, lightsAhead(t, view, s), "before the first Fill")
	for _, elements := range [][]cluster.Element{nil, {{}}, {cluster.Point(ahead.Mul(-1), 1)}} {
		replace(t, c, cluster.Point(ahead, 1))
		fill(t, view, s)
		require.Len(t, lightsAhead(t, view, s), 1)
		replace(t, c, elements...)
		fill(t, view, s)
		require.Empty(t, lightsAhead(t, view, s))
		require.Zero(t, visible(view))
	}
}

func TestAnyPointHasACell(t *testing.T) {
	c, s := newClusterer(t, cluster.Config{}), plainShot(64, 64)
	replace(t, c, cluster.Point(ahead, inf), cluster.Point(ahead, 1))
	view := newView(t, c)
	fill(t, view, s)
	var queries []query
	for _, x := range []float32{-inf, -1, 0, 64, 1e30, inf} {
		queries = append(queries, query{Pixel: mgl32.Vec2{x, x}, ViewDistance: x})
	}
	for _, cell := range ask(t, view, queries) {
		require.Equal(t, []uint32{0}, cell.indices)
		require.Less(t, cell.Tile[0], uint32(4))
		require.Less(t, cell.Slice, uint32(64))
	}
}

func TestStatsCountKindsInView(t *testing.T) {
	c, s := newClusterer(t, cluster.Config{}), plainShot(32, 32)
	box := mgl32.Translate3D(ahead.Elem())
	replace(t, c, cluster.Element{},
		cluster.Point(ahead, 1), cluster.Point(mgl32.Vec3{0, 0, -102}, 1), cluster.Point(mgl32.Vec3{0, 0, -100.5}, 1),
		cluster.Spot(mgl32.Vec3{0, 0, 1}, ahead, inf, 0.5), cluster.Spot(mgl32.Vec3{0, 0, 1}, ahead.Mul(-1), inf, 1.5),
		cluster.Box(cluster.ReflectionProbe, box), cluster.Box(cluster.ProbeGrid, box.Inv()))
	view := newView(t, c)
	fill(t, view, s)
	require.Equal(t, [4]int{2, 1, 1, 0}, visible(view))
	view.Bypass = true
	fill(t, view, s)
	require.Equal(t, [4]int{3, 2, 1, 1}, visible(view))
}

func TestFragmentShadersFindTheirCells(t *testing.T) {
	c, s := newClusterer(t, cluster.Config{}), plainShot(64, 64)
	replace(t, c, cluster.Point(s.at(-0.75, 0.75, 10), 0.5)) // inside the top left tile
	view := newView(t, c)
	fill(t, view, s)

	scope := gputest.Scope(t)
	shader := scope.Shader("count", wgsl.Join(cluster.Shader(wgsl.Slot{}), wgsl.File("count.wgsl", countText)))
	layout := scope.Layout("count", clustergpu.LayoutEntries(0, wgpu.ShaderStageFragment))
	target := scope.Target("count", 64, 64, wgpu.TextureFormatR32Uint, wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageCopySrc)
	pipeline := scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
		Vertex: wgpu.VertexState{Module: shader, EntryPoint: "cover"},
		Fragment: &wgpu.FragmentState{Module: shader, EntryPoint: "count",
			Targets: []wgpu.ColorTargetState{{Format: wgpu.TextureFormatR32Uint, WriteMask: wgpu.ColorWriteMaskAll}}},
	}, layout)
	require.Len(t, view.Entries(0), cluster.Bindings)
	group := scope.BindGroup("count", layout, view.Entries(0))
	require.NoError(t, scope.Err())
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		pass := encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{ColorAttachments: []wgpu.RenderPassColorAttachment{
			{View: target.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore},
		}})
		defer gpu.End(pass)
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, group, nil)
		pass.Draw(3, 1, 0, 0)
		return nil
	})
	for i, count := range gputest.ReadTexture[uint32](t, target.Texture, 0) {
		require.Equal(t, i%64 < 16 && i/64 < 16, count == 1, "pixel %d, %d", i%64, i/64)
	}
}

func TestBadViewsAreRefused(t *testing.T) {
	view := newView(t, newClusterer(t, cluster.Config{}))
	for message, spoil := range map[string]func(*shot){
		"0x8 pixels":       func(s *shot) { s.width = 0 },
		"NaN":              func(s *shot) { s.ViewFromWorld[12] = float32(math.NaN()) },
		"not a projection": func(s *shot) { s.ClipFromView = mgl32.Mat4{} },
		"looks down -Z":    func(s *shot) { s.ClipFromView = s.ClipFromView.Mul4(mgl32.Scale3D(1, 1, -1)) },
	} {
		s := plainShot(8, 8)
		spoil(&s)
		require.ErrorContains(t, view.Fill(nil, nil, s.View, s.width, s.height), message)
	}
}

func TestLayoutsOfTheTestShaders(t *testing.T) {
	wgsltest.SameLayout[query](t, askSource, "Query")
	wgsltest.SameLayout[answer](t, askSource, "Answer")
	wgsltest.SameLayout[hallUniform](t, wgsl.File("hall.wgsl", hallText), "Hall")
	wgsltest.SameLayout[hallPixel](t, wgsl.File("hall.wgsl", hallText), "Pixel")
}

func visible(view *clustergpu.View) (counts [4]int) {
	for kind := range counts {
		counts[kind] = view.Stats().Visible(cluster.Kind(kind))
	}
	return counts
}
