//go:build !js

package present

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

func capabilities(c *gpu.Context) wgpu.SurfaceCapabilities {
	return c.Surface.GetCapabilities(c.Adapter)
}

func (s *Surface) configure() { s.surface.Configure(s.scope.Device(), &s.config) }
