package frame

import (
	"testing"

	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestViewLayout(t *testing.T) { wgsltest.SameLayout[viewUniform](t, Shader(), "View") }
