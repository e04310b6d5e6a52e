package material

import (
	"fmt"
	"strings"

	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// effectList is a material's effects in order, with nil for each that does not run.
type effectList [maxEffects]*decalfx.Effect

// Program is the code of a list of effects. Materials that differ only in parameters share it.
// The nil Program has no effects.
type Program struct {
	effects effectList
	number  Variant // from 1, and another's once this one is gone
	gone    bool
}

// Gone reports whether its last material has been dropped.
func (p *Program) Gone() bool { return p != nil && p.gone }

// Program returns the effects of a variant, or nil.
func (s *Store) Program(v Variant) *Program {
	if number := v >> programShift; number > 0 {
		return s.programs.numbered.Items[number-1]
	}
	return nil
}

type programs struct {
	table    shared.Table[effectList, *Program]
	numbered shared.Slots[*Program]
}

func (ps *programs) acquire(effects effectList) (*Program, error) {
	return ps.table.Acquire(effects, func() (*Program, error) {
		p := &Program{effects: effects}
		index := ps.numbered.Add(p)
		if index >= maxPrograms {
			ps.numbered.Remove(index)
			return nil, fmt.Errorf("materials have more than %d different lists of effects", maxPrograms)
		}
		p.number = Variant(index + 1)
		return p, nil
	})
}

func (ps *programs) drop(p *Program) {
	ps.table.Drop(p.effects, func(*Program) {
		ps.numbered.Remove(int(p.number - 1))
		p.gone = true
	})
}

// shader gives the two functions through which hooked.wgsl calls each effect in turn.
func (p *Program) shader() wgsl.Source {
	return p.calling(func(effect *decalfx.Effect, prefix string) (wgsl.Source, string) {
		return effect.Instance(prefix, decalfx.VertexHook|decalfx.SurfaceHook), ""
	})
}

// computeShader is shader for a compute stage.
func (p *Program) computeShader() wgsl.Source {
	return p.calling(func(effect *decalfx.Effect, prefix string) (wgsl.Source, string) {
		flag := prefix + "decal_discarded"
		return wgsl.Join(effect.ComputeInstance(prefix), wgsl.File(flag, "var<private> "+flag+": bool;")),
			fmt.Sprintf("material_discarded |= %[1]s;\n%[1]s = false;\n", flag)
	})
}

// NeedsFragments reports whether only a fragment stage can run its surface hooks exactly.
func (p *Program) NeedsFragments() (does bool) {
	p.each(func(effect *decalfx.Effect, _, _ string) { does = does || effect.Has(decalfx.NeedsFragments) })
	return does
}

// calling returns WGSL that calls each effect's hooks in turn. instance gives an effect's code, and any statements
// to run after its surface hook.
func (p *Program) calling(instance func(effect *decalfx.Effect, prefix string) (code wgsl.Source, after string)) wgsl.Source {
	var sources []wgsl.Source
	var vertex, surface strings.Builder
	p.each(func(effect *decalfx.Effect, prefix, listener string) {
		code, after := instance(effect, prefix)
		sources = append(sources, code)
		fmt.Fprintf(&vertex, "sum = add_move(sum, %sdecal_vertex(%s, point), point);\n", prefix, listener)
		fmt.Fprintf(&surface, "surface = %sdecal_surface(%s, point, seen, surface);\n%s", prefix, listener, after)
	})
	return wgsl.Join(append(sources, wgsl.File("a material's effects", fmt.Sprintf(programText, &vertex, &surface)))...)
}

// previousShader gives the function through which previous_hooked.wgsl calls them.
func (p *Program) previousShader() wgsl.Source {
	var sources []wgsl.Source
	sum := "vec3f()"
	p.each(func(effect *decalfx.Effect, prefix, listener string) {
		sources, sum = append(sources, effect.PreviousInstance(prefix)), fmt.Sprintf("%s + %sdecal_previous_offset(%s, point)", sum, prefix, listener)
	})
	return wgsl.Join(append(sources, wgsl.File("a material's effects before", "fn program_previous_offset(point: DecalPoint) -> vec3f { let listeners = material.listeners; return "+sum+"; }"))...)
}

// each gives each effect, the prefix of its names, and the WGSL of its listener's index.
func (p *Program) each(do func(effect *decalfx.Effect, prefix, listener string)) {
	for i := 0; p != nil && i < maxEffects; i++ {
		if effect := p.effects[i]; effect != nil {
			do(effect, fmt.Sprintf("effect%d_", i), fmt.Sprintf("listeners[%d][%d]", i/4, i%4))
		}
	}
}

// The listeners are read first: Mesa 26's lavapipe may crash on a uniform that is read after another effect's loops.
const programText = `fn program_vertex(point: DecalPoint) -> DecalMove {
let listeners = material.listeners;
var sum = DecalMove(vec3f(), point.normal);
%sreturn sum;
}
fn program_surface(point: DecalPoint, seen: DecalView, before: DecalSurface) -> DecalSurface {
let listeners = material.listeners;
var surface = before;
%sreturn surface;
}`
