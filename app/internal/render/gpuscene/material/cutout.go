package material

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/mipmap"
)

// useOf says how a material reads one of its maps.
func useOf(m *asset.Material, source *asset.Map, srgb bool) mipmap.Use {
	// A mask with a cutoff of 0 is solid all over.
	if source != &m.BaseColorMap || m.AlphaMode == asset.Opaque || (m.AlphaMode == asset.Mask && m.AlphaCutoff <= 0) {
		return mipmap.Use{SRGB: srgb}
	}
	s := source.Sampler
	use := mipmap.Use{SRGB: srgb, SeeThrough: true, RepeatU: s.WrapU == asset.Repeat, RepeatV: s.WrapV == asset.Repeat}
	if m.AlphaMode == asset.Mask {
		use.Cutoff, use.Nearest = m.AlphaCutoff/max(m.BaseColor[3], m.AlphaCutoff), s.NearestMag
	}
	return use
}

// hasCoverage returns 1 if the smaller levels of the base colour map say what share of it is solid.
func hasCoverage(m *asset.Material) uint32 {
	if source := &m.BaseColorMap; source.Target == nil && !source.Sampler.NoMipmaps && useOf(m, source, true).Cutoff > 0 {
		return 1
	}
	return 0
}

// followCutoff is for a material that has changed in place. A mask's texture is made for one cutoff, so when
// that moves, it gives way for good to the one that blending would use, which serves any.
func (s *Store) followCutoff(m *asset.Material, b *bound, values *uniform) error {
	if m.AlphaMode != asset.Mask || !m.BaseColorMap.Present() || b.textures[0] == mapKey(m, &m.BaseColorMap, true) {
		return nil
	}
	blended, old := *m, b.textures
	blended.AlphaMode = asset.Blend
	if values.HasCoverage = 0; old[0] == mapKey(&blended, &blended.BaseColorMap, true) {
		return nil
	}
	b.textures = nil
	if err := s.bindBase(&blended, b); err != nil {
		b.textures = append(b.textures, old...)
		return err
	}
	b.layers = nil // its textures are among the old
	for _, key := range old {
		s.textures.drop(key)
	}
	return s.Flush()
}
