package wgsltest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

var source = wgsl.File("types.wgsl", `
const COUNT = 2u;
struct Inner { a: f32, b: vec3<f32> }
struct Outer {
	uv_scale: vec2f, // not: a member
	hits: atomic<u32>,
	basis: mat3x3f,
	inner: array<Inner, COUNT>,
	rows: array<vec4<u32>, 3>,
}`)

type verdict struct {
	testing.TB
	failed bool
}

func (v *verdict) Errorf(string, ...any) { v.failed = true }
func (v *verdict) Fatal(...any)          { v.failed = true }

func TestSameLayoutFollowsWGSLAlignment(t *testing.T) {
	wgsltest.SameLayout[struct {
		UVScale [2]float32
		Hits    uint32
		_       uint32
		Basis   [12]float32
		Inner   [2][8]float32
		Rows    [3][4]uint32
	}](t, source, "Outer")

	type unpadded struct {
		A float32
		B [3]float32
	}
	for _, name := range []string{"Inner", "Missing"} {
		v := &verdict{TB: t}
		wgsltest.SameLayout[unpadded](v, source, name)
		assert.True(t, v.failed, name)
	}
}

func TestSmallWorkgroupsRefusesALargeArray(t *testing.T) {
	for length, large := range map[string]bool{"SIDE * SIDE": false, "2u * SIDE * SIDE / 2u": false, "SIDE * 17u": true, "UNKNOWN": true} {
		v := &verdict{TB: t}
		wgsltest.SmallWorkgroups(v, wgsl.File("a.wgsl", "const SIDE = 16u; var<workgroup> sums: array<vec3f, "+length+">;"))
		assert.Equal(t, large, v.failed, length)
	}
}
