package gpu_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

const countUp = `
@group(OUT_GROUP) @binding(OUT_BINDING + 1) var<storage, read_write> out: array<f32>;
@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) {
	out[id.x] += select(0.0, f32(i32(id.x) + START) * STEP, ON);
}`

// counter returns a buffer, and a pass that adds -0.5, -0.25, 0 and 0.25 to it.
func counter(t *testing.T, scope *gpu.Scope) (*wgpu.Buffer, func(*wgpu.CommandEncoder, *gpu.Timer, string)) {
	source := wgsl.Join(wgsl.File("count.wgsl", countUp), wgsl.Slot{Binding: 2}.Consts("OUT"),
		wgsl.Const("START", int32(-2)), wgsl.Const("STEP", float32(0.25)), wgsl.Const("ON", true))
	layout := scope.Layout("count", gpu.LayoutEntries(3, wgpu.ShaderStageCompute, gpu.WritableStorage()))
	pipeline := scope.ComputePipeline(scope.Shader("count", source), "main", layout)
	out := scope.Buffer("out", 16, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	group := scope.BindGroup("count", layout, gpu.Entries(3, gpu.Bind(out)))
	require.NoError(t, scope.Err())
	return out, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer, name string) {
		pass := timer.Compute(encoder, name)
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, group, nil)
		pass.DispatchWorkgroups(1, 1, 1)
		gpu.End(pass)
	}
}

func TestComposedShaderRuns(t *testing.T) {
	out, count := counter(t, gputest.Scope(t))
	gputest.Run(t, func(e *wgpu.CommandEncoder) error { count(e, nil, "count"); return nil })
	assert.Equal(t, []float32{-0.5, -0.25, 0, 0.25}, gputest.ReadBuffer[float32](t, out))
}

func TestShaderErrorsNameTheOriginalLine(t *testing.T) {
	for name, c := range map[string]struct{ line, cause string }{
		"syntax":       {"let x = ;", "expected"},
		"unknown name": {"let x = missing;", "missing"},
		"types":        {"let x = a + vec2u(1);", "Add"},
		"argument":     {"let x = first(a);", "first"},
	} {
		t.Run(name, func(t *testing.T) {
			scope := gputest.Scope(t)
			scope.Shader("broken", wgsl.Join(
				wgsl.File("first.wgsl", "fn first(n: u32) -> u32 {\n\treturn n;\n}"),
				wgsl.File("second.wgsl", "\uFEFFfn second(a: vec3f) {\r\n\tlet b = 1;\r\n\t"+c.line+"\r\n}\r\n")))
			var fault *wgsl.Error
			require.ErrorAs(t, scope.Err(), &fault)
			assert.Equal(t, []any{"second.wgsl", 3, c.line}, []any{fault.File, fault.Line, fault.Text})
			assert.Contains(t, fault.Error(), c.cause)
		})
	}
}

func TestScopeKeepsItsFirstFailure(t *testing.T) {
	scope := gputest.Scope(t)
	assert.Nil(t, scope.Buffer("enormous", 1<<40, wgpu.BufferUsageStorage))
	assert.Zero(t, scope.Target("later", 1, 1, wgpu.TextureFormatRGBA8Unorm, wgpu.TextureUsageCopySrc))
	assert.ErrorContains(t, scope.Err(), "enormous")
	scope.Release()
	assert.NotNil(t, scope.Buffer("small", 4, wgpu.BufferUsageStorage))
	assert.NoError(t, scope.Err())
}

func TestReadTextureDropsRowPadding(t *testing.T) {
	scope := gputest.Scope(t)
	size := wgpu.Extent3D{Width: 3, Height: 2, DepthOrArrayLayers: 2}
	texture := scope.Texture(wgpu.TextureDescriptor{
		Size: size, Format: wgpu.TextureFormatR32Uint, Usage: wgpu.TextureUsageCopySrc | wgpu.TextureUsageCopyDst,
	})
	want := []uint32{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}
	scope.Device().GetQueue().WriteTexture(texture.AsImageCopy(), wgpu.ToBytes(want),
		&wgpu.TexelCopyBufferLayout{BytesPerRow: 12, RowsPerImage: 2}, &size)
	assert.Equal(t, want, gputest.ReadTexture[uint32](t, texture, 0))
}

func TestFeedbackBringsTheNewestValue(t *testing.T) {
	scope := gputest.Scope(t)
	out, count := counter(t, scope)
	feedback := gpu.NewFeedback[float32](scope, "last")
	_, serial := feedback.Latest()
	assert.Zero(t, serial)
	for frame := 1; frame <= 10; frame++ {
		gputest.Run(t, func(e *wgpu.CommandEncoder) error {
			count(e, nil, "count")
			feedback.Record(e, out, 12)
			return nil
		})
		feedback.Submitted()
		scope.Device().Poll(true, nil)
		value, serial := feedback.Latest()
		assert.Equal(t, 0.25*float32(frame), value)
		assert.EqualValues(t, frame, serial)
	}
}

func TestTimerSumsPassesByName(t *testing.T) {
	scope := gputest.Scope(t)
	_, count := counter(t, scope)
	for lag, late := range []bool{false, true} {
		timer, err := gpu.NewTimerThatIs(scope.Device(), late)
		require.NoError(t, err)
		defer timer.Release()
		frames := slices.Repeat([]struct{ recorded, want string }{{"a b a", "a b"}, {"c", "c"}, {"b a", "b a"}}, 4)
		for i, c := range frames {
			gputest.Run(t, func(e *wgpu.CommandEncoder) error {
				for name := range strings.FieldsSeq(c.recorded) {
					count(e, timer, name)
				}
				timer.Resolve(e)
				return nil
			})
			timer.Submitted()
			scope.Device().Poll(true, nil)
			var names []string
			for _, pass := range timer.Latest() {
				names = append(names, pass.Name)
				assert.Positive(t, pass.Time)
				assert.GreaterOrEqual(t, timer.Span(), pass.Time)
			}
			if i < lag {
				assert.Empty(t, names, "it is not resolved before it has finished")
			} else {
				assert.Equal(t, strings.Fields(frames[i-lag].want), names)
			}
		}
	}
}

func TestFeedbackOutlivesItsScope(t *testing.T) {
	scope := gputest.Scope(t)
	source, feedback := scope.BufferWith("one", []byte{1, 0, 0, 0}, wgpu.BufferUsageCopySrc), gpu.NewFeedback[uint32](scope, "one")
	record := func(encoder *wgpu.CommandEncoder) error {
		feedback.Record(encoder, source, 0)
		return nil
	}
	gputest.Run(t, record)
	feedback.Submitted()
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		defer scope.Release()
		return record(encoder)
	})
	feedback.Submitted()
	_, serial := feedback.Latest()
	assert.Less(t, serial, uint64(2))
}

func TestOpenTakesTheFirstAdapter(t *testing.T) {
	context, err := gpu.Open(gpu.Config{})
	require.NoError(t, err)
	defer context.Release()
	info := context.Adapter.GetInfo()
	assert.Equal(t, gpu.Adapters()[0], info)
}

func TestGroupIsRemadeOnlyWhenAResourceIs(t *testing.T) {
	scope := gputest.Scope(t)
	layout := scope.Layout("pair", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage(), gpu.Storage()))
	a, b := scope.Buffer("a", 4, wgpu.BufferUsageStorage), scope.Buffer("b", 4, wgpu.BufferUsageStorage)
	var group gpu.Group
	defer group.Release()
	get := func(second *wgpu.Buffer) *wgpu.BindGroup {
		made, err := group.Get(scope.Device(), "pair", layout, gpu.Entries(0, gpu.Bind(a)), gpu.Entries(1, gpu.Bind(second)))
		require.NoError(t, err)
		return made
	}
	first := get(a)
	assert.Same(t, first, get(a))
	assert.NotSame(t, first, get(b))
}
