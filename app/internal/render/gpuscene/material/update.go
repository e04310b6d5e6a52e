package material

import (
	"errors"
	"image"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
)

// UpdateImages gives images other pixels, now and whenever they are next uploaded. It returns the materials that show them.
func (s *Store) UpdateImages(updates *shared.Latest[image.NRGBA]) (changed map[ID]bool, err error) {
	t := s.textures
	if t.latest.Sweep(); updates.Empty() {
		return nil, nil
	}
	t.latest.Merge(updates)
	updated := map[textureKey]bool{}
	for key, texture := range t.uploaded.All() {
		if c := key.compressed; c != nil && updates.Of(c.Thumbnail) != c.Thumbnail {
			return nil, errors.New("updating an image: it stands for a KTX2 texture; give the map an image of its own")
		}
		if pixels := updates.Of(key.image); pixels != key.image {
			if err := t.write(texture, pixels, key.use); err != nil {
				return nil, err
			}
			updated[key] = true
		}
	}
	changed = map[ID]bool{}
	for i := 0; i < len(s.bound.Items) && len(updated) > 0; i++ {
		if b := &s.bound.Items[i]; slices.ContainsFunc(b.textures, func(key textureKey) bool { return updated[key] }) {
			b.revision++
			changed[ID(i)] = true
		}
	}
	return changed, s.Flush()
}

// Revision counts the updates of a material's images.
func (s *Store) Revision(id ID) uint64 { return s.bound.Items[id].revision }

// Latest returns a material whose maps have their newest pixels.
func (s *Store) Latest(m *asset.Material) *asset.Material {
	if s.textures.latest.Empty() {
		return m
	}
	latest := *m
	for _, source := range Maps(&latest) {
		source.Image = s.textures.latest.Of(source.Image)
	}
	return &latest
}
