package decalfxgpu

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/effects"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func newDecals(t testing.TB) *Decals {
	d, err := New(gputest.Device(t))
	require.NoError(t, err)
	t.Cleanup(d.Release)
	return d
}

func parse(t testing.TB, text string) *decalfx.Effect {
	effect, err := decalfx.ParseEffect("mine.wgsl", text)
	require.NoError(t, err)
	return effect
}

func TestStructsMatchTheirWGSL(t *testing.T) {
	source := wgsl.Join(decalfx.Shader(wgsl.Slot{}), passSource("project.wgsl"))
	wgsltest.SameLayout[cameraUniform](t, source, "DecalCamera")
	wgsltest.SameLayout[sliceUniform](t, source, "DecalSlice")
	wgsltest.SameLayout[arguments](t, source, "DecalCall")
}

func TestBuiltInEffectsCompile(t *testing.T) {
	d := newDecals(t)
	require.NotEmpty(t, effects.Names())
	for _, name := range effects.Names() {
		effect, err := effects.Get(name)
		if assert.NoError(t, err) {
			assert.NoError(t, d.Compile(effect))
		}
	}
}

func TestTheEffectOfVersion1Compiles(t *testing.T) {
	text, err := os.ReadFile("../testdata/version1.wgsl")
	require.NoError(t, err)
	assert.NoError(t, newDecals(t).Compile(parse(t, string(text))))
}

func TestCheckPlacesFaultsInTheUsersFile(t *testing.T) {
	d := newDecals(t)
	const head = "struct Params { a: f32 }\r\nconst floor = 1.0;\r\n"
	for _, c := range []struct {
		text, message string
		line, column  int
	}{
		{"fn post(in: DecalPixel) -> vec3f {\n  return params.a * floor * oops;\n}", "oops", 4, 29},
		{"fn post(in: DecalPixel) -> vec3f {\n  return vec3f(params.b);\n}", "`b`", 4, 23},
		{"fn post(in: DecalPixel) -> vec3f { return in.color; }\nfn spare() { let x = ; }", "expected", 4, 22},
		{"fn vertex(in: DecalVertex) -> vec3f {\nreturn decal_picture(vec2f());\n}", "decal_picture", 4, 8},
	} {
		var fault *wgsl.Error
		require.ErrorAs(t, d.Compile(parse(t, head+c.text)), &fault, c.text)
		assert.Equal(t, [2]int{c.line, c.column}, [2]int{fault.Line, fault.Column}, fault)
		assert.Equal(t, "mine.wgsl", fault.File)
		assert.Contains(t, fault.Message, c.message)
		assert.Contains(t, c.text, fault.Text)
	}
}

func TestAnEffectMayUseAnyName(t *testing.T) {
	assert.NoError(t, newDecals(t).Compile(parse(t, `
		struct Pair { length: f32, min: f32 }
		const length = 2.0;
		var<private> min: Pair;
		fn source(in: DecalSample) -> vec4<f32> { min.length = length; return vec4f(min.min); }
		fn vertex(v: DecalVertex) -> vec3f { return v.axis * decal_noise(v.position); }
		fn surface(a: DecalFragment, b: DecalSurface,) -> DecalSurface { if fwidth(a.pixel.x) > length { discard; } return b; }
		fn post(in: DecalPixel) -> vec3f { return decal_picture(in.pixel) + image(in.decal.value.xy, 0.0).rgb; }`)))
}
