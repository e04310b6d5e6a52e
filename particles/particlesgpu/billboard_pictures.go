package particlesgpu

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/internal/atlas"
)

// pictures is the atlas, and where each kind of emitter finds its picture in it.
type pictures struct {
	named map[particles.GUID]map[string]*image.NRGBA
	stale bool // named has changed

	builder *atlas.Builder
	storage *gpu.Scope // of the atlas alone
	view    *wgpu.TextureView
	sampler *wgpu.Sampler
	placed  map[*image.NRGBA]place

	// For each kind: its place, and the emitter that it was looked up for.
	places []place
	owners []*particles.Emitter
	buffer *gpu.GrowingBuffer
}

// place mirrors ParticlesPlace.
type place struct {
	corner      [2]float32
	side, layer float32
}

func (p *pictures) create(scope *gpu.Scope) {
	const label = "billboard pictures"
	p.named, p.builder, p.storage = map[particles.GUID]map[string]*image.NRGBA{}, atlas.NewBuilder(scope), gpu.NewScope(scope.Device())
	none := scope.Target(label, 1, 1, wgpu.TextureFormatRGBA8Unorm, wgpu.TextureUsageTextureBinding)
	p.view = scope.View(none.Texture, wgpu.TextureViewDescriptor{Dimension: wgpu.TextureViewDimension2DArray})
	p.sampler = scope.Sampler(wgpu.SamplerDescriptor{
		Label: label, MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear, MipmapFilter: wgpu.MipmapFilterModeLinear,
		AddressModeU: wgpu.AddressModeClampToEdge, AddressModeV: wgpu.AddressModeClampToEdge,
	})
	p.buffer = newArray(scope, "billboard places")
	scope.Adopt(p)
}

func (p *pictures) Release() { p.storage.Release() }

// SetPictures sets the sRGB images for a system's Billboard.Texture names, replacing any earlier ones; nil removes
// them. Do not modify their pixels while they are set. Systems may share an image. After an error nothing has changed.
func (b *Billboards) SetPictures(system particles.GUID, byName map[string]*image.NRGBA) error {
	if b.views == nil {
		return gpu.ErrReleased
	}
	most := int(b.scope.Device().GetLimits().MaxTextureDimension2D)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if byName[name] == nil {
			return fmt.Errorf("particles: picture %q is nil", name)
		}
		if size := byName[name].Rect.Size(); min(size.X, size.Y) < 1 || max(size.X, size.Y) > most {
			return fmt.Errorf("particles: picture %q is %dx%d, and this GPU takes 1 to %d pixels a side", name, size.X, size.Y, most)
		}
	}
	p := &b.pictures
	p.stale = p.stale || !maps.Equal(p.named[system], byName)
	if p.named[system] = maps.Clone(byName); len(byName) == 0 {
		delete(p.named, system)
	}
	return nil
}

// Update follows the pool's emitters and the pictures that were set. Call it once a frame, after the
// pool's Update, and submit the encoder. An emitter whose picture is missing is reported once, and
// drawn as if it named none.
func (b *Billboards) Update(encoder *wgpu.CommandEncoder) (err error) {
	if b.views == nil {
		return gpu.ErrReleased
	}
	p, changed := &b.pictures, false
	if p.stale {
		p.stale, err = false, p.build(encoder)
		clear(p.owners)
	}
	for _, e := range b.simulator.pool.Live() {
		for e.Kind >= len(p.owners) {
			p.owners, p.places = append(p.owners, nil), append(p.places, place{})
		}
		if p.owners[e.Kind] == e.Emitter {
			continue
		}
		var at place
		if name := e.Emitter.Billboard.Texture; name != "" && e.Emitter.Mesh == "" {
			if at = p.placed[p.named[e.System][name]]; at.side == 0 {
				err = errors.Join(err, fmt.Errorf("particles: system %v has no picture %q", e.System, name))
			}
		}
		p.owners[e.Kind], p.places[e.Kind], changed = e.Emitter, at, true
	}
	if changed {
		err = errors.Join(err, b.simulator.fill(p.buffer, wgpu.ToBytes(p.places)))
	}
	return err
}

// build replaces the atlas, or keeps it if that fails.
func (p *pictures) build(encoder *wgpu.CommandEncoder) error {
	var all []*image.NRGBA
	// In a fixed order, as a picture's place decides how its coordinates are rounded.
	for _, system := range slices.SortedFunc(maps.Keys(p.named), func(a, b particles.GUID) int { return slices.Compare(a[:], b[:]) }) {
		for _, name := range slices.Sorted(maps.Keys(p.named[system])) {
			if picture := p.named[system][name]; !slices.Contains(all, picture) {
				all = append(all, picture)
			}
		}
	}
	storage := gpu.NewScope(p.storage.Device())
	built, err := p.builder.Build(storage, encoder, all)
	if err != nil {
		storage.Release()
		return fmt.Errorf("particles: %w", err)
	}
	p.storage.Release()
	p.storage, p.view, p.placed = storage, built.View, map[*image.NRGBA]place{}
	side := float32(built.Side)
	for i, at := range built.Places {
		p.placed[all[i]] = place{[2]float32{float32(at.X) / side, float32(at.Y) / side}, float32(at.Side) / side, float32(at.Layer)}
	}
	return nil
}
