package capture

import (
	"testing"

	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestFaceLayout(t *testing.T) {
	wgsltest.SameLayout[faceRecord](t, wgsl.Embedded(shaders, "face.wgsl"), "Face")
}
