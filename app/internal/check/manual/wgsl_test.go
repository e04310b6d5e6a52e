package manual

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/decalfx/effects"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu/gather"
	"github.com/sconce3d/sconce/shadowatlas"
)

// libraryShaders returns all that a host can join, at bindings that no page would take.
func libraryShaders(t *testing.T) wgsl.Source {
	cutout, err := effects.Get("cutout")
	require.NoError(t, err)
	slot := wgsl.Slot{Group: 3, Binding: 100}
	next := func() wgsl.Slot {
		slot.Binding += 20
		return slot
	}
	return wgsl.Join(
		cluster.Shader(next()),
		decalfx.Shader(next()), cutout.Instance("cut_", decalfx.VertexHook|decalfx.SurfaceHook),
		instancing.Shader(next()), instancing.PreviousShader(next()), instancing.HitShader(next()),
		particles.BillboardShader(next()), gather.Shader(next()),
		sh.MathShader(), sh.SkyShader(next()), sh.GridShader(next()), sh.ReflectionShader(next()),
		shadowatlas.Shader(next()), shadowatlas.CasterShader(2),
	)
}

var (
	wgslEffect    = regexp.MustCompile(`(?m)^fn \w+\(in: Decal`)
	wgslFunctions = regexp.MustCompile(`(?m)^(fn|struct|@\w+)\b`)
)

func checkWGSL(t *testing.T, libraries wgsl.Source, p page, b block) error {
	placed := func(b block, before, after string) string {
		return before + strings.Repeat("\n", b.line-1) + b.text + after
	}
	if wgslEffect.MatchString(b.text) {
		effect, err := decalfx.ParseEffect(p.name, placed(b, "", ""))
		if err != nil {
			return err
		}
		decals, err := decalfxgpu.New(gputest.Device(t))
		require.NoError(t, err)
		defer decals.Release()
		return decals.Compile(effect)
	}
	source := wgsl.File(p.name, placed(b, "fn excerpt() -> vec4f { if true {", "} return vec4f(); }"))
	if wgslFunctions.MatchString(b.text) {
		source = wgsl.File(p.name, placed(b, "", ""))
	}
	for _, other := range p.in("wgsl") {
		if other.hidden {
			source = wgsl.Join(source, wgsl.File(p.name+" (comment)", placed(other, "", "")))
		}
	}
	scope := gputest.Scope(t)
	scope.Shader(p.name, wgsl.Join(libraries, source))
	return scope.Err()
}

func TestWGSLBlocksCompile(t *testing.T) {
	libraries := libraryShaders(t)
	for _, p := range readPages(t) {
		for _, b := range p.in("wgsl") {
			if b.hidden {
				continue
			}
			if err := checkWGSL(t, libraries, p, b); err != nil {
				t.Errorf("see doc.go for how a page declares names\n%v", err)
			}
		}
	}
	for _, code := range []string{
		"let a = cluster_gone();",
		"let a = sh_sky_irradiance(1u);",
		"fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface { return in.gone; }",
	} {
		p := parsePage("a.md", "```wgsl\n"+code+"\n```")
		assert.ErrorContains(t, checkWGSL(t, libraries, p, p.blocks[0]), "a.md:2:", code)
	}
}
