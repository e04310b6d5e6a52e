package material

import (
	"fmt"
	"strings"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Cutter is what rays need to find the holes that a material's effects cut.
type Cutter struct {
	// Program is nil if they cut none.
	Program   *Program
	Listeners [maxEffects]uint32
	// ByMesh says that the holes may depend on the instance's place and data.
	ByMesh bool
}

// Cutter returns a material's.
func (s *Store) Cutter(id ID) (c Cutter) {
	if b := &s.bound.Items[id]; b.variant&cut != 0 {
		c.Program = b.program
		for i, listener := range b.listeners {
			c.Listeners[i] = uint32(listener)
			// An effect that cuts may go by what an earlier one made of the mesh.
			c.ByMesh = c.ByMesh || b.program.effects[i] != nil && b.program.effects[i].Has(decalfx.ReadsMesh)
		}
	}
	return c
}

// CutShader returns a function that runs the program's surface hooks in a compute stage, and tells whether
// they leave the surface. It needs the decal library's WGSL. All its names begin with the function's.
//
//	fn NAME(listeners: array<u32, 16>, point: DecalPoint, seen: DecalView, before: DecalSurface) -> bool
func (p *Program) CutShader(name string) wgsl.Source {
	var sources []wgsl.Source
	var flags, calls strings.Builder
	for i, effect := range p.effects {
		if effect != nil && effect.Has(decalfx.SurfaceHook) {
			prefix := fmt.Sprintf("%s_%d_", name, i)
			sources = append(sources, effect.RayInstance(prefix))
			fmt.Fprintf(&flags, "var<private> %sdecal_discarded: bool;\n", prefix)
			fmt.Fprintf(&calls, cutCall, prefix, i)
		}
	}
	return wgsl.Join(append(sources, wgsl.File("a material's cuts", fmt.Sprintf(cutText, &flags, name, maxEffects, &calls)))...)
}

const (
	cutText = `%sfn %s(listeners: array<u32, %d>, point: DecalPoint, seen: DecalView, before: DecalSurface) -> bool {
var surface = before;
%sreturn true;
}`
	cutCall = `%[1]sdecal_discarded = false;
surface = %[1]sdecal_surface(listeners[%[2]d], point, seen, surface);
if %[1]sdecal_discarded { return false; }
`
)
