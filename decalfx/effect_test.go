package decalfx_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

const sample = `// fn vertex() is only a comment, /* and
/* so /* is */ fn source() */
struct Params {
    edge: f32,       // = 0.5: where: it opens
    glow: vec3<f32>, // = 4, 1, -2e-1
    tint: vec4f,     // = 1: fills all four
    spare: vec2f     // has no default
}
fn cut(mask: f32) { if mask > params.edge { discard; } }
fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface { cut(in.decal.mask); return before; }
fn post(in: DecalPixel) -> vec3f { return decal_picture(in.pixel) * decal_time(); }
`

func parse(t *testing.T, text string) *decalfx.Effect {
	effect, err := decalfx.ParseEffect("mine.wgsl", text)
	require.NoError(t, err)
	return effect
}

func TestParseFindsHooksAndParameters(t *testing.T) {
	for _, text := range []string{sample, "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(sample), "\n", "\r\n")} {
		effect := parse(t, text)
		assert.Equal(t, []decalfx.Param{
			{Name: "edge", Size: 1, Default: mgl32.Vec4{0.5}, Doc: "where: it opens"},
			{Name: "glow", Size: 3, Default: mgl32.Vec4{4, 1, -0.2}},
			{Name: "tint", Size: 4, Default: mgl32.Vec4{1, 1, 1, 1}, Doc: "fills all four"},
			{Name: "spare", Size: 2, Doc: "has no default"},
		}, effect.Params())
		assert.True(t, effect.Has(decalfx.SurfaceHook) && effect.Has(decalfx.PostHook) && effect.Has(decalfx.Discards))
		assert.False(t, effect.Has(decalfx.VertexHook|decalfx.SourceHook|decalfx.AnimatesShape))
	}
	assert.True(t, parse(t, strings.Replace(sample, "params.edge", "decal_time()", 1)).Has(decalfx.AnimatesShape))
}

func TestParseNamesTheLineOfAFault(t *testing.T) {
	for _, c := range []struct {
		from, to, message string
		line              int
	}{
		{"edge: f32", "edge: u32", "must be an f32", 4},
		{"4, 1, -2e-1", "4, 1", "must be 3 numbers", 5},
		{"= 0.5:", "= nan:", "must be 1 number", 4},
		{"discard; } }", "discard; }", "cut does not end", 9},
		{"fn cut", "fn image", "is taken", 9},
		{"fn cut", "func cut", "expected a fn", 9},
		{"fn cut", "@group(0) @binding(0) var t: sampler; fn cut", "no bindings", 9},
		{"-> vec3f", "-> vec4f", "must be fn post(in: DecalPixel) -> vec3f", 11},
		{"return decal_picture", "cut(1.0); return decal_picture", "only fn surface can use discard", 9},
		{sample, "", "no hook", 1},
		{"* decal_time()", strings.Repeat("* decal_time()", 200), "limit of 256 operators", 11},
		{"discard; }", "discard; }" + strings.Repeat("else if true {}", 300), "limit of 256 operators", 9},
		{"fn cut", strings.Repeat("const a = 1;", 1024) + "fn cut", "limit of 1024 declarations", 9},
		{"fn cut", "const decal_version = 2; new thing; fn cut", "of version 2, and this release reads up to version 1", 9},
		{"fn cut", "const decal_version = 1.5; fn cut", "const decal_version = 1;", 9},
		{"edge: f32,", "rim: f32, edge: f32,", "a line of its own", 4},
		{"spare: vec2f", strings.Repeat("a: f32, ", 254), "limit of 256 parameters", 7},
	} {
		_, err := decalfx.ParseEffect("mine.wgsl", strings.Replace(sample, c.from, c.to, 1))
		var fault *wgsl.Error
		require.ErrorAs(t, err, &fault, c.message)
		assert.Contains(t, fault.Message, c.message)
		assert.Equal(t, c.line, fault.Line, c.message)
	}
}

func TestAHalfTypedFileIsAnEffectOrAFault(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := rapid.IntRange(0, len(sample)).Draw(t, "from")
		to := rapid.IntRange(from, len(sample)).Draw(t, "to")
		effect, err := decalfx.ParseEffect("mine.wgsl", sample[:from]+sample[to:])
		if err != nil {
			require.ErrorContains(t, err, "mine.wgsl:")
			return
		}
		require.Contains(t, effect.Instance("a_", decalfx.SurfaceHook).String(), "fn a_decal_surface")
	})
}

func TestInstanceRenamesWhatItNeedsAndKeepsTheLines(t *testing.T) {
	lines := strings.Split(parse(t, sample).Instance("a_", decalfx.SurfaceHook).String(), "\n")
	assert.Equal(t, "struct a_Params {", lines[2])
	assert.Equal(t, "fn a_cut(mask: f32) { if mask > a_params.edge { discard; } }", lines[8])
	assert.NotContains(t, strings.Join(lines, "\n"), "decal_picture")
}

func TestParamsAreCheckedByName(t *testing.T) {
	effect := parse(t, sample)
	edge, glow := effect.Params()[0], effect.Params()[1]
	values := decalfx.Params{}.With("glow", 9, 9, 9).With("glow", 2)
	assert.NoError(t, effect.Validate(values))
	assert.Equal(t, decalfx.Params{}.With("glow", 2), values)
	assert.Equal(t, mgl32.Vec4{2, 2, 2}, values.Value(glow))
	assert.Equal(t, edge.Default, values.Value(edge))

	assert.ErrorContains(t, effect.Validate(values.With("egde", 1)), `no parameter "egde"; it has edge, glow, tint, spare`)
	assert.ErrorContains(t, effect.Validate(values.With("glow", 1, 2)), "takes 3 numbers, not 2")
	spoilt := values.With("edge", float32(math.NaN()))
	assert.ErrorContains(t, effect.Validate(spoilt), "not finite")
	assert.Equal(t, edge.Default, spoilt.Value(edge))
}

func TestTheMeshAndItsDerivativesAreRefusedWhereThereAreNone(t *testing.T) {
	for text, want := range map[string]string{
		"fn vertex(in: DecalVertex) -> vec3f { return decal_texture(0, vec2f()).xyz; }": "elsewhere use decal_texture_at",
		"fn post(in: DecalPixel) -> vec3f { return decal_mesh().position; }":            "only fn vertex and fn surface can use decal_mesh",
	} {
		_, err := decalfx.ParseEffect("mine", text)
		assert.ErrorContains(t, err, want)
	}
	_, err := decalfx.ParseEffect("mine", "fn post(in: DecalPixel) -> vec3f { let decal_texture = in.color; return decal_texture; }")
	assert.NoError(t, err, "a local name stays free")
}

func TestDerivativesAndVariablesNeedFragments(t *testing.T) {
	for code, needs := range map[string]bool{"_ = 1.0;": false, "_ = fwidth(1.0);": true, "_ = decal_texture(0u, vec2f());": true, "count += 1;": true} {
		effect, err := decalfx.ParseEffect("e.wgsl", "var<private> count: i32;\nfn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface { "+code+" return before; }")
		require.NoError(t, err)
		assert.Equal(t, needs, effect.Has(decalfx.NeedsFragments), code)
	}
}
