package tomledit

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const sample = `# A heading
version = 0x1 # hexadecimal
sky.color = [ 1.0,2 , 3e0 ]
light = [
    { type = 'point', params.a = 1, params.b = "x # y" }, # first
    # between
    { type = "spot", list = [[], [1_000, true]] }
]
empty = [ # nothing yet
]

[material."old gold"]
  color = "#ffdc96"
  when = 1979-05-27 07:32:00

# The wall
[[ shape ]]
size = 2
code = '''
a ] }
'''

[look]

[[shape]] # the second
effects = [{ shader = "cutout" }, {}]

[[shape.lod]]
below = 0.1

[material.plain]
deep.er.still = 1`

func TestAnEditChangesOnlyWhatItMust(t *testing.T) {
	for _, c := range []struct {
		edit     func(*Text) error
		was, now string
	}{
		{func(x *Text) error { return x.Set(Path{"version"}, "1") }, "", ""},
		{func(x *Text) error { return x.Set(Path{"sky", "color"}, Numbers(1, 0.25, 3)) }, "1.0,2 ,", "1.0,0.25 ,"},
		{func(x *Text) error { return x.Set(Path{"light", "0", "type"}, Quoted("tube")) }, "'point'", "'tube'"},
		{func(x *Text) error { return x.Set(Path{"sky", "haze"}, "2") }, "3e0 ]\n", "3e0 ]\nsky.haze = 2\n"},
		{func(x *Text) error { return x.Set(Path{"look", "bloom"}, "2") }, "[look]\n", "[look]\nbloom = 2\n"},
		{func(x *Text) error { return x.Set(Path{"material", "old gold", "ior"}, "2") }, ":00\n", ":00\n  ior = 2\n"},
		{func(x *Text) error { return x.Set(Path{"material", "new"}, "{ ior = 2 }") }, "still = 1", "still = 1\n\n[material.new]\nior = 2\n"},
		{func(x *Text) error { return x.Insert(Path{"light"}, 1, "{}") }, "# first\n", "# first\n    {},\n"},
		{func(x *Text) error { return x.Append(Path{"shape"}, "{ a.b = 1 }") }, "0.1\n", "0.1\n\n[[shape]]\na.b = 1\n"},
		{func(x *Text) error { return x.Remove(Path{"light", "0", "params"}) }, `, params.a = 1, params.b = "x # y"`, ""},
		{func(x *Text) error { return x.Remove(Path{"look"}) }, "\n[look]\n", ""},
		{func(x *Text) error { return x.Rename(Path{"material", "old gold"}, "gold") }, `"old gold"`, "gold"},
	} {
		for _, saved := range []func(string) string{strings.Clone, func(s string) string { return byteOrderMark + strings.ReplaceAll(s, "\n", "\r\n") }} {
			text := Parse([]byte(saved(sample)))
			require.NoError(t, c.edit(text))
			assert.Equal(t, saved(strings.Replace(sample, c.was, c.now, 1)), string(text.Bytes()))
		}
	}
}

// flat lists the plain values that the decoder finds, by path.
func flat(t require.TestingT, text []byte) map[string]string {
	var data map[string]any
	require.NoError(t, toml.Unmarshal(bytes.TrimPrefix(text, []byte(byteOrderMark)), &data), "%s", text)
	values := map[string]string{}
	var walk func(path Path, data any)
	walk = func(path Path, data any) {
		switch data := data.(type) {
		case map[string]any:
			for key, inner := range data {
				walk(path.To(key), inner)
			}
		case []any:
			for i, item := range data {
				walk(path.At(i), item)
			}
		default:
			values[path.String()+"."] = fmt.Sprint(data)
		}
	}
	walk(nil, data)
	return values
}

// shifted returns the values once the items of a list have moved, from an index on.
func shifted(values map[string]string, list Path, from, by int) map[string]string {
	moved := map[string]string{}
	for path, value := range values {
		if rest, inside := strings.CutPrefix(path, list.String()+"."); inside {
			index, tail, _ := strings.Cut(rest, ".")
			if i, _ := strconv.Atoi(index); i >= from {
				path = list.At(i+by).String() + "." + tail
			}
		}
		moved[path] = value
	}
	return moved
}

func TestAnyEditsMeanWhatTheyShouldToTheDecoder(t *testing.T) {
	values := []Value{"7", "-0.125", "[4, 5, 60]", "true", `"#102030"`, Quoted("a\"\\\tb"), Quoted("two\nlines"), "{ k = 1, m.n = [2] }"}
	rapid.Check(t, func(t *rapid.T) {
		text := Parse([]byte(rapid.SampledFrom([]string{sample, byteOrderMark + sample + "\n"}).Draw(t, "text")))
		for range 12 {
			var nodes []*Node
			if text.root.Walk(func(n *Node) { nodes = append(nodes, n) }); len(nodes) == 1 {
				return
			}
			n, value := nodes[rapid.IntRange(1, len(nodes)-1).Draw(t, "node")], rapid.SampledFrom(values).Draw(t, "value")
			path, want := n.Path(), flat(t, text.Bytes())
			drop := func() {
				maps.DeleteFunc(want, func(p, _ string) bool { return strings.HasPrefix(p, path.String()+".") })
			}
			if n.form == sections || n.parent.form == sections {
				value = values[len(values)-1]
			}
			switch action := rapid.IntRange(0, 3).Draw(t, "action"); {
			case action == 0:
				if drop(); n.parent.kind == List {
					want = shifted(want, path.Parent(), slices.Index(n.parent.children, n), -1)
				}
				require.NoError(t, text.Remove(path))
				value = ""
			case action == 1 && n.kind == List:
				index := rapid.IntRange(0, len(n.children)).Draw(t, "index")
				require.NoError(t, text.Insert(path, index, value))
				want, path = shifted(want, path, index, 1), path.At(index)
			case action == 2 && n.kind == Table:
				path = path.To([]string{"new key", "deeper"}[:rapid.IntRange(1, 2).Draw(t, "depth")]...)
				if text.Find(path.Parent()...).Kind() > Table {
					continue
				}
				fallthrough
			default:
				drop()
				require.NoError(t, text.Set(path, value))
			}
			if value != "" {
				for inner, plain := range flat(t, []byte("v = "+value)) {
					want[path.String()+inner[1:]] = plain
				}
			}
			require.Equal(t, want, flat(t, text.Bytes()), "%s", text.Bytes())
			require.True(t, reflect.DeepEqual(Parse(text.Bytes()).root, text.root), "the tree is that of the text")
		}
	})
}

func TestValuesGoTogetherAsTheyWouldOneByOne(t *testing.T) {
	paths := []Path{{"shape", "1", "effects", "1"}, {"shape", "1", "effects", "0"}, {"shape", "0"}, {"light", "1"}, {"light", "0", "type"}, {"version"}}
	together, apart := Parse([]byte(sample)), Parse([]byte(sample))
	require.NoError(t, together.Remove(paths...))
	for _, path := range paths {
		require.NoError(t, apart.Remove(path))
	}
	assert.Equal(t, string(apart.Bytes()), string(together.Bytes()))
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("a = 1\na.b = 2\n[[a]]"))
	f.Add([]byte("x.y = 1\n[x.z]\n[a.b.c]\n[a]\nb.d = 1"))
	f.Add([]byte("x.y = 1\n[x.z]\n[a.b.c]\n[a]\nt = {\n  u = 1, # why\n}"))
	f.Fuzz(func(t *testing.T, source []byte) {
		text := Parse(source)
		if toml.Unmarshal(source, new(map[string]any)) != nil {
			return
		}
		if text.Err() != nil {
			require.ErrorContains(t, text.Err(), "too many parts")
			return
		}
		assert.Len(t, flat(t, []byte("v = "+text.Source(text.root))), len(flat(t, source)))
		for _, n := range slices.Backward(text.root.children) {
			require.NoError(t, text.Remove(Path{n.Key}))
		}
		assert.Empty(t, flat(t, text.Bytes()))
	})
}
