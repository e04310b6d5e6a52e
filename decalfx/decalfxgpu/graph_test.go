package decalfxgpu

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/graph"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

func graphOf(t *testing.T, nodes string) *decalfx.Effect {
	g, err := graph.Parse("mine.toml", []byte("version = 1\n[node]\n"+nodes))
	require.NoError(t, err)
	effect, err := g.Compile(nil)
	require.NoError(t, err, nodes)
	return effect
}

func TestEveryOutputOfEveryKindCompilesInEachHookThatCanReadIt(t *testing.T) {
	d := newDecals(t)
	compiled := map[string]bool{}
	for hook, input := range map[string]string{"vertex": "offset", "surface": "color", "post": "color", "source": "value"} {
		all := &graph.Graph{Name: hook, Nodes: map[string]graph.Node{"sum0": {Kind: "time"}}}
		sum := "sum0"
		for _, kind := range graph.Kinds() {
			for i := range 4 * len(kind.Outputs) {
				output, size := kind.Outputs[i/4].Name, 1+i%4
				node := graph.Node{Kind: kind.Name, Inputs: map[string]graph.Input{}}
				for _, port := range kind.Inputs {
					if !port.Optional && port.Size == 0 {
						node.Inputs[port.Name] = graph.Input{Value: make([]float32, size)}
					} else if !port.Optional {
						node.Inputs[port.Name] = graph.Input{Value: []float32{0}}
					}
				}
				name := fmt.Sprint(kind.Name, "_", i)
				wire := graph.Input{Wire: name + "." + output + ".x"}
				alone := graph.Graph{Nodes: map[string]graph.Node{name: node, "hook": {Kind: hook, Inputs: map[string]graph.Input{input: wire}}}}
				if _, err := alone.Compile(nil); err == nil {
					all.Nodes[name], all.Nodes["sum_"+name] = node, graph.Node{Kind: "add", Inputs: map[string]graph.Input{"a": {Wire: sum}, "b": wire}}
					sum, compiled[kind.Name+"."+output] = "sum_"+name, true
				}
			}
		}
		all.Nodes["hook"] = graph.Node{Kind: hook, Inputs: map[string]graph.Input{input: {Wire: sum}}}
		effect, err := all.Compile(nil)
		require.NoError(t, err)
		assert.NoError(t, d.Compile(effect))
	}
	for _, kind := range graph.Kinds() {
		for _, output := range kind.Outputs {
			hasSettings := kind.Name == "parameter" || kind.Name == "ramp" || kind.Name == "code"
			assert.True(t, hasSettings || compiled[kind.Name+"."+output.Name], "%s.%s", kind.Name, output.Name)
		}
	}
	effect, err := graph.Load(os.DirFS("../graph/testdata"), "version1.toml")
	require.NoError(t, err)
	assert.NoError(t, d.Compile(effect))
}

func TestACompilersErrorIsAtItsNode(t *testing.T) {
	for _, code := range []string{`let a = 1.0;\nreturn a * oops;`, `return vec2f();`, `return 1.0`} {
		effect := graphOf(t, `
			good = { kind = "code", size = 1, code = "return 1.0;" }
			bad = { kind = "code", size = 1, code = "`+code+`", in.b = "good" }
			result = { kind = "post", in.color = "bad" }`)
		var fault *graph.Error
		require.ErrorAs(t, newDecals(t).Compile(effect), &fault, code)
		assert.Equal(t, [2]string{"mine.toml", "bad"}, [2]string{fault.File, fault.Node}, fault)
	}
}

func TestNodesGiveTheirKnownValues(t *testing.T) {
	cases := []struct {
		node string
		want [3]float64
	}{
		{"kind = 'multiply_add', in = { a = [1, 2, 3], b = 2, c = 1 }", [3]float64{3, 5, 7}},
		{"kind = 'divide', in = { a = 1, b = [2, 0, -4] }", [3]float64{0.5, 0, -0.25}},
		{"kind = 'modulo', in = { a = [-1, 7, 1], b = [3, 3, 0] }", [3]float64{2, 1, 0}},
		{"kind = 'power', in = { a = [2, -2, 0], b = [3, 2, 0] }", [3]float64{8, 0, 1}},
		{"kind = 'remap', in = { a = [1, 2, 5], low = 1, high = 3, to_low = 10, to_high = 20 }", [3]float64{10, 15, 30}},
		{"kind = 'smoothstep', in = { a = [0.25, 0.25, 1], low = [0, 1, 0.5], high = [1, 0, 0.5] }", [3]float64{0.15625, 0.84375, 1}},
		{"kind = 'less', in = { a = [1, 2, 3], b = 2 }", [3]float64{1, 0, 0}},
		{"kind = 'choose', in = { test = [0, 1, 0], yes = 5, no = 7 }", [3]float64{7, 5, 7}},
		{"kind = 'normalize', in.a = [0, 0, 0]", [3]float64{}},
		{"kind = 'smallest', in.a = [3, -2, 1, 4]", [3]float64{-2, -2, -2}},
		{"kind = 'dot', in = { a = [1, 2], b = [3, 4] }", [3]float64{11, 11, 11}},
		{"kind = 'hsv', in = { hue = 0.25, value = 2 }", [3]float64{1, 2, 0}},
		{"kind = 'fresnel', in = { power = 2, normal = [0, 0, 1], to_eye = [0, 0.6, 0.8] }", [3]float64{0.04, 0.04, 0.04}},
		{"kind = 'ramp', in.a = 1.5, stops = [{ at = 0, value = 9 }, { at = 1, value = [2, 0, 0] }, { at = 3, value = [0, 4, 0] }]", [3]float64{1.5, 1, 0}},
		{"kind = 'linear_gradient', in = { uv = [1, 3], start = [0, 0], end = [4, 4] }", [3]float64{0.5, 0.5, 0.5}},
		{"kind = 'radial_gradient', in.uv = [0.8, 0.9], in.radius = 2", [3]float64{0.75, 0.75, 0.75}},
		{"kind = 'checker', in.uv = [-0.1, 0.1]", [3]float64{1, 1, 1}},
		{"kind = 'bricks', in.uv = [0.126, 0.2]", [3]float64{}},
		{"kind = 'log', in.a = [1, 2, 10]", [3]float64{0, math.Ln2, math.Ln10}},
	}
	source, calls := decalfx.Shader(wgsl.Slot{Group: 0, Binding: 1}), strings.Builder{}
	for i, c := range cases {
		effect := graphOf(t, "it = { "+c.node+" }\nresult = { kind = 'source', in.value = 'it' }")
		// The hook is called by its own name, so that the test needs no projector.
		source = wgsl.Join(source, effect.Instance(fmt.Sprint("e", i, "_"), decalfx.SourceHook))
		fmt.Fprintf(&calls, "results[%[1]d] = e%[1]d_source(DecalSample());\n", i)
	}
	source = wgsl.Join(source, wgsl.File("test", `@group(0) @binding(0) var<storage, read_write> results: array<vec4f>;
		@compute @workgroup_size(1) fn main() {`+calls.String()+"}"))
	scope := gputest.Scope(t)
	layout := scope.Layout("results", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.WritableStorage()))
	results := scope.Buffer("results", 16*len(cases), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	pipeline, group := scope.ComputePipeline(scope.Shader("test", source), "main", layout), scope.BindGroup("results", layout, gpu.Entries(0, gpu.Bind(results)))
	require.NoError(t, scope.Err())
	record(t, func(encoder *wgpu.CommandEncoder) {
		pass := encoder.BeginComputePass(nil)
		defer gpu.End(pass)
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, group, nil)
		pass.DispatchWorkgroups(1, 1, 1)
	})
	for i, got := range gputest.ReadBuffer[vec4](t, results) {
		assert.InDeltaSlice(t, cases[i].want[:], got[:3], 1e-3, cases[i].node)
	}
}
