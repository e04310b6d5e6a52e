package instancing

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// Values are numbers for the host's shaders that do not fit in [Instance.Data], such as a tint. They take a
// slot among the instances, so they need no binding, and their previous frame is kept in the same way.
type Values [3]mgl32.Vec4

// ValuesID names values in a scene. The zero value names none.
type ValuesID struct{ ref }

// Slot returns the argument for instancing_values in WGSL. Put it in the Data of any number of instances. Slot 0 holds
// zeros.
func (id ValuesID) Slot() uint32 { return id.index }

// AddValues stores values. They count towards [MaxInstances].
func (s *Scene) AddValues(values Values) (ValuesID, error) {
	if s.Room() == 0 {
		return ValuesID{}, fmt.Errorf("%w: more than %d instances and values", ErrTooLarge, MaxInstances)
	}
	id := ValuesID{s.takeSlot(instance{})}
	s.valueCount++
	s.records.set(int(id.index), record{rows: affine(values)})
	return id, nil
}

// SetValues replaces values.
func (s *Scene) SetValues(id ValuesID, values Values) error {
	if s.instances.find(id.ref) == nil {
		return ErrStaleHandle
	}
	s.records.set(int(id.index), record{rows: affine(values)})
	return nil
}

// RemoveValues frees the slot of values.
func (s *Scene) RemoveValues(id ValuesID) error {
	if s.instances.find(id.ref) == nil {
		return ErrStaleHandle
	}
	s.valueCount--
	s.freeSlot(id.ref)
	return nil
}

// Room returns how many more instances and values the scene can hold.
func (s *Scene) Room() int { return MaxInstances - s.instances.live }
