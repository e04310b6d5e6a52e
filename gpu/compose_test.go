package gpu_test

import (
	"image"
	"strings"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/demo"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// pairPart stands for a library: its function NAME gives ten times its first buffer, plus its second. It skips a binding between them.
func pairPart(name string) gpu.Part {
	layout := gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage(), gpu.Storage())
	layout[1].Binding = 2
	return gpu.Part{Layout: layout, Shader: func(slot wgsl.Slot) wgsl.Source {
		return wgsl.Join(slot.Consts(name), wgsl.File(name, strings.ReplaceAll(`
			@group(NAME_GROUP) @binding(NAME_BINDING) var<storage> NAME_tens: u32;
			@group(NAME_GROUP) @binding(NAME_BINDING + 2) var<storage> NAME_ones: u32;
			fn NAME() -> u32 { return 10u * NAME_tens + NAME_ones; }`, "NAME", name)))
	}}
}

func number(scope *gpu.Scope, n uint32) wgpu.BindGroupEntry {
	return gpu.Bind(scope.BufferWith("number", gpu.Bytes(&n), wgpu.BufferUsageStorage))
}

func pair(scope *gpu.Scope, tens, ones uint32) gpu.Resources {
	a, b := number(scope, tens), number(scope, ones)
	return func(first uint32) []wgpu.BindGroupEntry {
		return append(gpu.Entries(first, a), gpu.Entries(first+2, b)...)
	}
}

func TestEachPartReadsItsOwnResources(t *testing.T) {
	scope := gputest.Scope(t)
	none := scope.Compose("none")
	all := scope.Compose("all", pairPart("a"), pairPart("unused").If(false), gpu.OwnPart(wgpu.ShaderStageCompute, gpu.WritableStorage()).Named("OUT"), pairPart("b"))
	source := all.Shader(1, wgsl.File("own", `
		@group(OUT_GROUP) @binding(OUT_BINDING) var<storage, read_write> out: u32;
		@compute @workgroup_size(1) fn main() { out = 100u * a() + b(); }`))
	assert.NotContains(t, source.String(), "unused")
	pipeline, out := scope.ComputePipeline(scope.Shader("all", source), "main", none.Layout, all.Layout), scope.Buffer("out", 4, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	a, unused := pair(scope, 1, 2), pair(scope, 9, 9)
	run := func(b gpu.Resources) (*wgpu.BindGroup, uint32) {
		empty, err := none.Bind()
		require.NoError(t, err)
		group, err := all.Bind(a, unused, gpu.OwnEntries(gpu.Bind(out)), b)
		require.NoError(t, err)
		gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
			demo.Compute(encoder, pipeline, image.Pt(1, 1), empty, group)
			return nil
		})
		return group, gputest.ReadBuffer[uint32](t, out)[0]
	}
	b := pair(scope, 3, 4)
	first, got := run(b)
	assert.EqualValues(t, 1234, got)
	again, _ := run(b)
	assert.Same(t, first, again)
	_, got = run(pair(scope, 5, 6))
	assert.EqualValues(t, 1256, got)
}

func TestACompositionNamesMisuse(t *testing.T) {
	scope := gputest.Scope(t)
	both := scope.Compose("both", gpu.OwnPart(wgpu.ShaderStageCompute, gpu.Storage()), pairPart("a"))
	one, two := gpu.OwnEntries(number(scope, 1)), pair(scope, 1, 2)
	fault := func(c *gpu.Composition, resources ...gpu.Resources) error {
		_, err := c.Bind(resources...)
		return err
	}
	assert.ErrorContains(t, fault(both, one), "both has 2 parts, but got resources for 1")
	assert.ErrorContains(t, fault(both, two, one), "part 1 of both has 1 bindings, but got 2")
	assert.NoError(t, fault(both, one, two))
	scope.Release()
	assert.ErrorIs(t, fault(both, one, two), gpu.ErrReleased)
	scope.Shader("broken", wgsl.File("broken.wgsl", "fn ;"))
	assert.ErrorContains(t, fault(scope.Compose("late")), "broken.wgsl")
}

func BenchmarkBindUnchanged(b *testing.B) {
	scope := gputest.Scope(b)
	two := gpu.OwnPart(wgpu.ShaderStageCompute, gpu.Storage(), gpu.Storage())
	both, x, y := scope.Compose("both", two, two), number(scope, 1), number(scope, 2)
	own, library := gpu.OwnEntries(x, y), gpu.Resources(func(first uint32) []wgpu.BindGroupEntry { return gpu.Entries(first, x, y) })
	b.Run("composed", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			_, _ = both.Bind(own, library)
		}
	})
	b.Run("numbered", func(b *testing.B) {
		var group gpu.Group
		defer group.Release()
		b.ReportAllocs()
		for b.Loop() {
			_, _ = group.Get(scope.Device(), "both", both.Layout, gpu.Entries(0, x, y), library(2))
		}
	})
}
