package graph

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
)

func load(files ...string) (*decalfx.Effect, error) {
	fsys := fstest.MapFS{}
	for i, text := range files {
		fsys[fmt.Sprint(i, ".toml")] = &fstest.MapFile{Data: []byte("version = 1\n[node]\n" + text)}
	}
	return Load(fsys, "0.toml")
}

func TestTheGraphOfVersion1Opens(t *testing.T) {
	effect, err := Load(os.DirFS("testdata"), "version1.toml")
	require.NoError(t, err)
	for _, trait := range []decalfx.Trait{decalfx.VertexHook, decalfx.SurfaceHook, decalfx.PostHook, decalfx.SourceHook, decalfx.Discards} {
		assert.True(t, effect.Has(trait), trait)
	}
	require.Len(t, effect.Params(), 1)
	tint := effect.Params()[0]
	assert.Equal(t, [2]string{"tint", "the colour of the paint"}, [2]string{tint.Name, tint.Doc})
	assert.InDeltaSlice(t, []float32{1, 0.2159, 0}, tint.Default[:tint.Size], 1e-4)
}

func TestAFileFromWindowsGivesTheSameGraph(t *testing.T) {
	text, err := os.ReadFile("testdata/version1.toml")
	require.NoError(t, err)
	clean, err := Parse("a", text)
	require.NoError(t, err)
	saved, err := Parse("a", []byte("\uFEFF"+strings.ReplaceAll(string(text), "\n", "\r\n")))
	require.NoError(t, err)
	assert.Equal(t, clean, saved)
}

func TestWhatLeadsToNoHookCostsNothingAndCannotFail(t *testing.T) {
	effect, err := load(`
		time = { kind = "time" }
		mesh = { kind = "mesh" }
		loose = { kind = "add", in.a = "time" }
		result = { kind = "surface", in.color = 0.5 }`)
	require.NoError(t, err)
	assert.False(t, effect.Has(decalfx.Discards|decalfx.AnimatesShape|decalfx.ReadsMesh))
}

func TestAFaultIsAtItsNode(t *testing.T) {
	const post = "\nresult = { kind = 'post', in.color = 'bad' }"
	for _, c := range []struct{ text, node, message string }{
		{"bad = { kind = 'ad' }", "bad", `no kind "ad"`},
		{"'a b' = { kind = 'time' }", "a b", "a name is"},
		{"bad = { kind = 'abs', in.c = 1 }", "bad", `no input "c"; it has a`},
		{"bad = { kind = 'abs', in.a = [1, 2, 3, 4, 5] }", "bad", "from 1 to 4 finite"},
		{"bad = { kind = 'abs', in.a = nan }", "bad", "finite"},
		{"bad = { kind = 'abs', in.a = '#12' }", "bad", "a colour such as"},
		{"bad = { kind = 'abs', file = 'a' }", "bad", "only a subgraph"},
		{"bad = { kind = 'abs', at = 1 }", "bad", "two numbers"},
		{"bad = { kind = 'parameter', default = 2, range = [0, 1] }", "bad", "not in its range"},
		{"bad = { kind = 'ramp', stops = [{ at = 1, value = 0 }, { at = 0, value = 0 }] }", "bad", "stop 2 comes before"},
		{"bad = { kind = 'ramp', stops = [{ at = 1, value = 0 }, { value = 0 }] }", "bad", "stop 2 needs"},
		{"bad = { kind = 'code', code = 'return 1.0;' }", "bad", "size"},
		{"bad = { kind = 'add', in.a = 1 }" + post, "bad", "input b is missing"},
		{"bad = { kind = 'abs', in.a = 'nobody' }" + post, "bad", `input a: no node is named "nobody"`},
		{"bad = { kind = 'abs', in.a = 'next' }\nnext = { kind = 'abs', in.a = 'bad' }" + post, "bad", "lead back"},
		{"bad = { kind = 'add', in.a = [1, 2], in.b = [1, 2, 3] }" + post, "bad", "input a: it is given 2 numbers, and takes 3"},
		{"bad = { kind = 'image' }" + post, "result", "ending the wire in .xyz"},
		{"bad = { kind = 'decal' }" + post, "result", "which has mask, value"},
		{"bad = { kind = 'abs', in.a = 'two.z' }\ntwo = { kind = 'vector2' }" + post, "bad", "letters xy"},
		{"bad = { kind = 'abs', in.a = 'm.color' }\nm = { kind = 'material' }" + post, "m", "a post hook cannot read its color"},
		{"bad = { kind = 'fresnel' }\nresult = { kind = 'vertex', in.offset = 'bad' }", "bad", "to_eye has no default in a vertex hook"},
		{"bad = { kind = 'code', size = 1, code = 'return dpdx(1.0);' }" + post, "bad", "only fn surface"},
		{"bad = { kind = 'subgraph', file = 'gone.toml' }" + post, "bad", "gone.toml"},
		{"bad = { kind = 'subgraph', file = '0.toml' }" + post, "bad", "uses itself"},
		{"a = { kind = 'surface' }\nbad = { kind = 'surface' }", "bad", "only one surface"},
		{"time = { kind = 'time' }", "", "no hook"},
		{"bad = { kind = 'time', colour = 1 }", "", "line 3: unknown key"},
		{"bad = {", "", "line 3"},
	} {
		_, err := load(c.text)
		var fault *Error
		require.ErrorAs(t, err, &fault, c.text)
		assert.Equal(t, c.node, fault.Node, c.text)
		assert.ErrorContains(t, err, c.message, c.text)
	}
	_, err := Parse("a", []byte("version = 2\nnew = 1"))
	assert.ErrorContains(t, err, "of version 2")
}

func TestAFaultInASubgraphNamesItsFile(t *testing.T) {
	const user = "sub = { kind = 'subgraph', file = '1.toml', in.p = [1, 2] }\nresult = { kind = 'post', in.color = 'sub' }"
	_, err := load(user, "p = { kind = 'parameter', default = 0 }\nsum = { kind = 'add', in.a = 'p' }\nout = { kind = 'output', in.value = 'sum' }")
	assert.EqualError(t, err, `1.toml: node "sum": input b is missing`)
	_, err = load(user, "p = { kind = 'parameter', default = [0, 0, 0] }\nout = { kind = 'output', in.value = 'p' }")
	assert.ErrorContains(t, err, `0.toml: node "sub": input p: it is given 2 numbers`)
	_, err = load(user, "out = { kind = 'output', in.value = 1 }")
	assert.ErrorContains(t, err, `0.toml: node "sub": 1.toml has no parameter p`)
}

func TestSubgraphsThatMultiplyAreRefused(t *testing.T) {
	var files []string
	for i := range 40 {
		files = append(files, fmt.Sprintf(`
			a = { kind = 'subgraph', file = '%[1]d.toml' }
			b = { kind = 'subgraph', file = '%[1]d.toml' }
			sum = { kind = 'add', in = { a = 'a', b = 'b' } }
			out = { kind = 'output', in.value = 'sum' }
			result = { kind = 'post', in.color = 'sum' }`, i+1))
	}
	_, err := load(append(files, "out = { kind = 'output', in.value = 1 }")...)
	assert.ErrorContains(t, err, "limit of 4096 nodes")
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"testdata/version1.toml", "samples/cutout.toml", "samples/midas.toml"} {
		text, err := os.ReadFile(name)
		require.NoError(f, err)
		f.Add(text)
	}
	inner, err := os.ReadFile("testdata/twice.toml")
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, text []byte) {
		effect, err := Load(fstest.MapFS{"a.toml": {Data: text}, "twice.toml": {Data: inner}}, "a.toml")
		if _, placed := errors.AsType[*Error](err); effect == nil && !placed {
			t.Fatalf("the error is %v", err)
		}
	})
}
