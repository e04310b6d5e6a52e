package material

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu"
)

// Rewrite sends the factors and map transforms of a material that an animation has changed in place.
func (s *Store) Rewrite(id ID, m *asset.Material) error {
	// An open batch may hold its first values, which would land after these.
	if err := s.Flush(); err != nil {
		return err
	}
	b, values := &s.bound.Items[id], s.uniformOf(m)
	if err := s.followCutoff(m, b, &values); err != nil {
		return err
	}
	for i, listener := range b.listeners {
		values.Listeners[i/4][i%4] = uint32(listener)
	}
	b.findKin(values)
	if err := s.bindLayers(m, b); err != nil {
		return err
	}
	queue := s.scope.Device().GetQueue()
	defer queue.Release()
	return queue.TryWriteBuffer(b.uniform, 0, gpu.Bytes(&values))
}
