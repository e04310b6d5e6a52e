package decalfx_test

import (
	"fmt"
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

func BenchmarkParseEffect(b *testing.B) {
	for _, count := range []int{3000, 30000} {
		var text strings.Builder
		text.WriteString("fn post(in: DecalPixel) -> vec3f { return c0; }\n")
		for i := range count {
			fmt.Fprintf(&text, "const c%d = c%d;\n", i, i+1)
		}
		b.Run(fmt.Sprint(count, " declarations"), func(b *testing.B) {
			for b.Loop() {
				effect, err := decalfx.ParseEffect("long.wgsl", text.String())
				require.NoError(b, err)
				effect.Instance("a_", decalfx.PostHook)
			}
		})
	}
}
