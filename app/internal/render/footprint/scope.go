package footprint

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// System is a part of the renderer that memory is reported for.
type System string

// The systems. Other has what no [Scope] owns.
const (
	Geometry  System = "geometry"
	Textures  System = "textures"
	Targets   System = "targets"
	Clusters  System = "clusters"
	Shadows   System = "shadows"
	Probes    System = "probes"
	Particles System = "particles"
	Decals    System = "decals"
	Fog       System = "fog"
	Other     System = "other"
)

// Scope is a scope whose objects, and all that they hold, count towards a system.
type Scope struct {
	*gpu.Scope
	system System
}

// NewScope returns an empty scope.
func NewScope(device *wgpu.Device, system System) *Scope { return &Scope{gpu.NewScope(device), system} }

// Within returns an empty scope that its parent releases.
func Within(parent *gpu.Scope, system System) *gpu.Scope {
	s := NewScope(parent.Device(), system)
	parent.Adopt(s)
	return s.Scope
}
