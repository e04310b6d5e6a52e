package lights

import (
	"testing"

	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestRecordLayout(t *testing.T) { wgsltest.SameLayout[record](t, Shader(wgsl.Slot{}), "Light") }
