package decalfx_test

import (
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

const everyHook = decalfx.VertexHook | decalfx.SurfaceHook | decalfx.PostHook | decalfx.SourceHook

func version1(tb testing.TB) string {
	text, err := os.ReadFile("testdata/version1.wgsl")
	require.NoError(tb, err)
	return string(text)
}

func TestVersion1ReadsAsItAlwaysHas(t *testing.T) {
	effect := parse(t, version1(t))
	assert.Equal(t, []decalfx.Param{
		{Name: "lift", Size: 1, Default: mgl32.Vec4{0.25}, Doc: "how far vertices move"},
		{Name: "shift", Size: 2, Default: mgl32.Vec4{1, -2}},
		{Name: "tint", Size: 3, Default: mgl32.Vec4{0.5, 0.5, 0.5}, Doc: "one number fills all"},
		{Name: "glow", Size: 4, Doc: "has no default"},
	}, effect.Params())
	for trait := decalfx.VertexHook; trait <= decalfx.AnimatesShape; trait <<= 1 {
		assert.True(t, effect.Has(trait), trait)
	}
}

func FuzzParseEffect(f *testing.F) {
	f.Add(sample)
	f.Add(version1(f))
	f.Add("var<private> a: f32; alias b = f32; const_assert 1 < 2;\r\n/* /* */ */ fn source(in: DecalSample) -> vec4<f32> { return image(a); }")
	f.Fuzz(func(t *testing.T, text string) {
		effect, err := decalfx.ParseEffect("mine.wgsl", text)
		if err != nil {
			var fault *wgsl.Error
			require.ErrorAs(t, err, &fault)
			require.Contains(t, strings.Split(text, "\n")[fault.Line-1], fault.Text)
			return
		}
		for _, param := range effect.Params() {
			values := decalfx.Params{}.With(param.Name, param.Default[:param.Size]...)
			require.Equal(t, param.Default, values.Value(decalfx.Param{Name: param.Name, Size: param.Size}))
		}
		// What is composed holds each hook's caller, and no more than a prefix for each of the text's bytes.
		composed := effect.Instance("a_", everyHook).String()
		for _, hook := range []string{"vertex", "surface", "post", "source"} {
			require.Contains(t, composed, "fn a_decal_"+hook)
		}
		require.Less(t, len(composed), 4096+12*len(text))
	})
}

func TestLongCodeIsNotDeep(t *testing.T) {
	table := "const table = array(" + strings.Repeat("vec2f(-0.5, 1.0), ", 1000) + ");"
	steps := "fn steps() { var a = 1.0;" + strings.Repeat("if a > 0.5 { a = -(a + 1.0); } else { a *= 2.0; }", 1000) + "}"
	assert.Len(t, parse(t, sample+table+steps).Params(), 4)
}
