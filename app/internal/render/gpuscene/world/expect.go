package world

import (
	"maps"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/instancing"
)

// Kind is all about a part that chooses the pipelines which draw it.
type Kind struct {
	Variant material.Variant
	// Program is nil if it has no effects, and Cuts says that those open holes.
	Program *material.Program
	Cuts    bool
	// Solid and Coarse describe a mesh, as the functions of those names do a run.
	Solid, Coarse, Deforms bool
	// Levelled says that it is one of several LODs.
	Levelled bool

	style style
}

// Kinds returns a part of each kind that a held model has.
func (w *World) Kinds(source *asset.Model) (map[Kind]asset.Part, error) {
	m, err := w.acquire(source)
	if err != nil {
		return nil, err
	}
	defer w.Drop(source)
	kinds := map[Kind]asset.Part{}
	for i := range m.parts {
		p := &m.parts[i]
		node := &source.Nodes[p.node]
		deforms := node.Skins(p.source.Mesh) || node.Morphs(p.source.Mesh)
		kinds[Kind{
			Variant: p.variant, Program: w.materials.Program(p.variant), Cuts: w.materials.Cutter(p.material).Program != nil,
			Solid: p.mesh.solid && !deforms, Coarse: p.mesh.coarse, Deforms: deforms, Levelled: len(node.Levels) > 0, style: p.style,
		}] = p.source
	}
	return kinds, nil
}

// expected is what the census counts although no piece shows it yet.
type expected struct {
	kinds    []kind
	levelled bool
}

// Expect has the world answer for some kinds as if it showed them, in place of those that it last expected. Passes
// are compiled for what the world has, so they then stay as they are when one comes into it.
func (w *World) Expect(kinds []Kind) {
	var counted []kind
	levelled := false
	for _, k := range kinds {
		counted, levelled = append(counted, (&piece{part: &part{style: k.style}}).kind()), levelled || k.Levelled
	}
	w.expect(counted, levelled)
}

// ExpectAsIn is like Expect, for all that another world shows or expects.
func (w *World) ExpectAsIn(other *World) {
	w.expect(slices.Collect(maps.Keys(other.census)), other.expected.levelled)
}

func (w *World) expect(kinds []kind, levelled bool) {
	for _, k := range w.expected.kinds {
		if w.census[k]--; w.census[k] == 0 {
			delete(w.census, k)
		}
	}
	for i := range kinds {
		k := &kinds[i]
		k.layers, k.margin, k.strokes = ObjectLayers, 0, false // these only widen culls and sets of receivers
		w.census[*k]++
	}
	if w.expected.kinds = kinds; levelled && !w.expected.levelled {
		// The cull is compiled for LODs from the scene's first one on.
		_, err := w.instances.AddLOD(instancing.LOD{Levels: make([]instancing.Level, 1)})
		w.expected.levelled = err == nil
	}
}

// Traits are the world's answers that passes are compiled for.
type Traits struct {
	Solid, Blended                                        material.Features
	Unlit, Blends, Gloss, GlossyBlends, Altered, Levelled bool
}

// Traits returns the world's.
func (w *World) Traits() Traits {
	return Traits{w.SolidFeatures(), w.BlendedFeatures(), w.HasUnlit(), w.HasBlends(), w.HasGloss(), w.HasGlossyBlends(), w.Altered(), w.expected.levelled}
}
