package particle

import (
	"testing"

	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestGridLayout(t *testing.T) { wgsltest.SameLayout[litGrid](t, gridLightShader(), "LitGrid") }
