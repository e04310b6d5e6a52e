// Package material keeps materials and their textures on the GPU, and holds the WGSL that turns a
// vertex into a surface.
package material

import (
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/gpu"
)

// ID names a material in a [Store].
type ID uint32

// Store holds each material that is in use, once.
type Store struct {
	// Layout is that of every material's bind group.
	Layout *wgpu.BindGroupLayout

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
	textures []textureKey

	// Of its effects.
	listeners []int
	program   *Program
	variant   Variant
	shaping   Shaping
}

// NewStore returns an empty store, whose own objects belong to scope.
func NewStore(scope *gpu.Scope, working Working) *Store {
	entries := []wgpu.BindGroupLayoutEntry{gpu.Uniform()}
	for range mapSlots {
		entries = append(entries,
			gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2D), gpu.Sampler(wgpu.SamplerBindingTypeFiltering))
	}
	entries = gpu.LayoutEntries(0, wgpu.ShaderStageFragment|wgpu.ShaderStageCompute, entries...)
	entries[0].Visibility |= wgpu.ShaderStageVertex
	uploads := &uploads{scope: gpu.NewScope(scope.Device())}
	scope.Adopt(uploads)
	return &Store{
		Layout:   scope.Layout("material", entries),
		working:  working,
		scope:    scope,
		uploads:  uploads,
		textures: newTextures(scope, uploads),
	}
}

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

func (s *Store) bind(m *asset.Material, b *bound) error {
	values := uniformOf(m)
	if err := s.listen(m, b, &values); err != nil {
		return err
	}
	buffer, err := s.uploads.uniform(b.scope, "material", gpu.Bytes(&values))
	if err != nil {
		return err
	}
	b.uniform = buffer
	return s.bindMaps(m, b)
}

func (s *Store) bindMaps(m *asset.Material, b *bound) error {
	entries := []wgpu.BindGroupEntry{gpu.Bind(b.uniform)}
	for i, source := range Maps(m) {
		view := s.textures.absent
		if source.Present() {
			key := mapKey(m, source, mapSlots[i].srgb)
			texture, err := s.textures.acquire(key)
			if err != nil {
				return err
			}
			view, b.textures = texture.View, append(b.textures, key)
		}
		entries = append(entries, gpu.Bind(view), gpu.Bind(s.textures.sampler(source.Sampler)))
	}
	if err := s.scope.Err(); err != nil {
		return err
	}
	b.group = b.scope.BindGroup("material", s.Layout, gpu.Entries(0, entries...))
	return b.scope.Err()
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
