package exports

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu/gather"
	"github.com/sconce3d/sconce/sh/trace"
	"github.com/sconce3d/sconce/shadowatlas"
)

type library struct {
	folder, prefix string
	source         wgsl.Source
}

func libraries(t *testing.T) []library {
	at := func(binding uint32) wgsl.Slot { return wgsl.Slot{Binding: binding} }
	source, err := decalfx.ParseEffect("source.wgsl", "const RED = 1.0;\nfn source(in: DecalSample) -> vec4f { return vec4f(RED); }")
	require.NoError(t, err)
	const vertices = "fn trace_vertex_position(vertex: u32) -> vec3f { return vec3f(); }\nfn trace_vertex_normal(vertex: u32) -> vec3f { return vec3f(); }"
	const fragment = "fn particles_fragment(b: ParticlesBillboard, color: vec4f, index: u32) {}"
	return []library{
		{"cluster", "cluster", cluster.Shader(at(0))},
		{"shadowatlas", "shadowatlas", wgsl.Join(shadowatlas.Shader(at(10)), shadowatlas.CanvasShader(1))},
		{"sh", "sh", wgsl.Join(sh.MathShader(), sh.SkyShader(at(20)), sh.GridShader(at(30)), sh.ReflectionShader(at(40)))},
		{"sh/trace", "trace", wgsl.Join(trace.PoseShader(at(50)), wgsl.File("vertices", vertices))},
		{"instancing", "instancing", wgsl.Join(instancing.Shader(at(60)), instancing.PreviousShader(at(65)), instancing.HitShader(at(70)))},
		{"sh/shgpu/gather", "gather", gather.Shader(at(75))},
		{"particles", "particles", wgsl.Join(particles.ListShader(at(80)), particles.CasterShader(at(80)), particles.TileShader(at(80)), wgsl.File("fragment", fragment))},
		{"decalfx", "decal", decalfx.Shader(at(100), source)},
	}
}

// Declarations within a function are indented.
var declaration = regexp.MustCompile(`(?m)^(?:@.*\)\s+)?(?:fn|struct|const|alias|override|var(?:<[^>]*>)?)\s+(\w+)`)

func (l library) declared() (names []string) {
	for _, match := range declaration.FindAllStringSubmatch(l.source.String(), -1) {
		names = append(names, match[1])
	}
	return names
}

// names matches those with the library's prefix, in any of its three cases.
func (l library) names() *regexp.Regexp {
	upper := strings.ToUpper(l.prefix)
	return regexp.MustCompile(`\b(?:` + l.prefix + `_|` + upper + `_|` + upper[:1] + l.prefix[1:] + `[A-Z])\w*|\b` + upper[:1] + l.prefix[1:] + `\b`)
}

func TestAllLibrariesFitOneShaderUnderTheirPrefixes(t *testing.T) {
	var all wgsl.Source
	for _, l := range libraries(t) {
		all = wgsl.Join(all, l.source)
		require.NotEmpty(t, l.declared())
		for _, name := range l.declared() {
			assert.Equal(t, name, l.names().FindString(name), "%s declares a name without its prefix", l.folder)
		}
	}
	scope := gputest.Scope(t)
	scope.Shader("all", all)
	require.NoError(t, scope.Err())
}

func TestPromisedWGSLNamesExist(t *testing.T) {
	for _, l := range libraries(t) {
		promised := l.promised(t)
		require.NotEmpty(t, promised, l.folder)
		declared := l.declared()
		assert.Empty(t, slices.DeleteFunc(promised, func(name string) bool { return slices.Contains(declared, name) }), l.folder)
	}
}
