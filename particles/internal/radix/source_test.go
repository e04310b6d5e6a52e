package radix

import (
	"testing"

	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestWorkgroupsAreSmall(t *testing.T) { wgsltest.SmallWorkgroups(t, source()) }
