package rays

import (
	"testing"

	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestACutHasTheShadersLayout(t *testing.T) {
	wgsltest.SameLayout[cutRecord](t, CutShader(wgsl.Slot{}, nil), "Cut")
}
