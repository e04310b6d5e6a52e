// Package material keeps materials and their textures on the GPU, and holds the WGSL that turns a
// vertex into a surface.
package material

import (
	"fmt"
	"unique"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/gpu"
)

// ID names a material in a [Store].
type ID uint32

// Store holds each material that is in use, once.
type Store struct {
	// Layout is that of every material's bind group, and LayersLayout that of its layers'.
	Layout, LayersLayout *wgpu.BindGroupLayout

	scope    *gpu.Scope
	uploads  *uploads
	textures *textures
	ids      shared.Table[*asset.Material, ID]
	bound    shared.Slots[bound]

	working   Working
	listeners shared.Slots[Listener]
	programs  programs
}

type bound struct {
	scope    *gpu.Scope
	uniform  *wgpu.Buffer
	group    *wgpu.BindGroup
	layers   *wgpu.BindGroup // nil until it has had any
	textures []textureKey
	revision uint64
	maps     MapSet
	kin      Kin
	factors  Factors

	// Of its effects.
	listeners []int
	program   *Program
	variant   Variant
	shaping   Shaping
}

// NewStore returns an empty store, whose own objects belong to scope.
func NewStore(scope *gpu.Scope, working Working) *Store {
	layout := func(first, end int) *wgpu.BindGroupLayout {
		const stages = wgpu.ShaderStageFragment | wgpu.ShaderStageCompute
		entries := gpu.LayoutEntries(0, stages|wgpu.ShaderStageVertex, gpu.Uniform())
		for i := first; i < end; i++ {
			entries = append(entries, gpu.LayoutEntries(mapBinding(i), stages,
				gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2D), gpu.Sampler(wgpu.SamplerBindingTypeFiltering))...)
		}
		return scope.Layout("material", entries)
	}
	uploads := &uploads{scope: gpu.NewScope(scope.Device())}
	scope.Adopt(uploads)
	return &Store{
		Layout:       layout(0, baseMaps),
		LayersLayout: layout(baseMaps, mapCount),
		working:      working,
		scope:        scope,
		uploads:      uploads,
		textures:     newTextures(scope, uploads),
	}
}

// SetAnisotropic turns on that filtering of maps. Call it before any material is acquired.
func (s *Store) SetAnisotropic(on bool) { s.textures.anisotropic = on }

// Acquire adds a material unless the store has it. It can be drawn after [Store.Flush].
// Each call is matched by one to [Store.Drop].
func (s *Store) Acquire(m *asset.Material) (ID, error) {
	return s.ids.Acquire(m, func() (ID, error) {
		b := bound{scope: gpu.NewScope(s.scope.Device())}
		if err := s.bind(m, &b); err != nil {
			s.free(b)
			return 0, fmt.Errorf("material %q: %w", m.Name, err)
		}
		return ID(s.bound.Add(b)), nil
	})
}

// Flush submits what is still to be uploaded of the materials acquired so far.
func (s *Store) Flush() error { return s.uploads.flush() }

// Drop frees a material, and the textures that only it uses, after its last user.
func (s *Store) Drop(m *asset.Material) {
	s.ids.Drop(m, func(id ID) {
		s.free(s.bound.Items[id])
		s.bound.Remove(int(id))
	})
}

// AcquireTarget returns the texture that materials show for a target, for a view to fill.
// Each call is matched by one to [Store.DropTarget].
func (s *Store) AcquireTarget(target *asset.Target) (*Texture, error) {
	return s.textures.acquire(targetKey(target))
}

// DropTarget frees a target's texture after its last user.
func (s *Store) DropTarget(target *asset.Target) { s.textures.drop(targetKey(target)) }

// Group returns a material's bind group.
func (s *Store) Group(id ID) *wgpu.BindGroup { return s.bound.Items[id].group }

// LayersGroup returns the bind group of a material's layers, or nil if it has never had any.
func (s *Store) LayersGroup(id ID) *wgpu.BindGroup { return s.bound.Items[id].layers }

// Layered reports whether it has one.
func (s *Store) Layered(id ID) bool { return s.LayersGroup(id) != nil }

func (s *Store) bind(m *asset.Material, b *bound) error {
	values := s.uniformOf(m)
	if err := s.listen(m, b, &values); err != nil {
		return err
	}
	buffer, err := s.uploads.uniform(b.scope, "material", gpu.Bytes(&values))
	if err != nil {
		return err
	}
	b.uniform = buffer
	if err := s.bindBase(m, b); err != nil {
		return err
	}
	b.findKin(values)
	return s.bindLayers(m, b)
}

func (s *Store) bindBase(m *asset.Material, b *bound) (err error) {
	b.group, err = s.bindMaps(m, b, s.Layout, 0, baseMaps)
	return err
}

func (s *Store) bindLayers(m *asset.Material, b *bound) (err error) {
	if b.layers == nil && FeaturesOf(m)&Layered != 0 {
		b.layers, err = s.bindMaps(m, b, s.LayersLayout, baseMaps, mapCount)
	}
	return err
}

func (s *Store) bindMaps(m *asset.Material, b *bound, layout *wgpu.BindGroupLayout, first, end int) (*wgpu.BindGroup, error) {
	entries, maps := gpu.Entries(0, gpu.Bind(b.uniform)), Maps(m)
	for i := first; i < end; i++ {
		source, view := maps[i], s.textures.absent
		if source.Present() {
			key := mapKey(m, source, mapSlots[i].srgb)
			texture, err := s.textures.acquire(key)
			if err != nil {
				return nil, err
			}
			view, b.textures = texture.View, append(b.textures, key)
		}
		entries = append(entries, gpu.Entries(mapBinding(i), gpu.Bind(view), gpu.Bind(s.textures.sampler(source.Sampler)))...)
	}
	if err := s.scope.Err(); err != nil {
		return nil, err
	}
	if first == 0 {
		b.maps = MapSet(unique.Make(baseEntries(entries[1:])))
	}
	return b.scope.BindGroup("material", layout, entries), b.scope.Err()
}

func (s *Store) free(b bound) {
	b.scope.Release()
	for _, key := range b.textures {
		s.textures.drop(key)
	}
	for _, index := range b.listeners {
		s.listeners.Remove(index)
	}
	if b.program != nil {
		s.programs.drop(b.program)
	}
}

// Release frees the materials that are still in use.
func (s *Store) Release() {
	for _, b := range s.bound.Items {
		if b.scope != nil {
			s.free(b)
		}
	}
}
