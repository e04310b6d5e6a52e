package material

import (
	"testing"

	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestUniformLayout(t *testing.T) {
	wgsltest.SameLayout[uniform](t, Variant(0).Shader(0, nil), "Material")
	wgsltest.SameLayout[mapping](t, Variant(0).Shader(0, nil), "Mapping")
	wgsltest.SameLayout[Factors](t, Variant(0).Shader(0, nil), "Factors")
}
