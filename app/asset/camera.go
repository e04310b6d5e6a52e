package asset

import (
	"errors"
	"fmt"
	"math"
)

// Camera is a projection. Its aspect ratio comes from the view, so nothing is ever stretched.
type Camera struct {
	Name string
	// FovY is a perspective camera's vertical field of view in radians. With 0 the camera is orthographic.
	FovY float32
	// HalfHeight is half of what an orthographic camera sees from bottom to top, in metres.
	HalfHeight float32
	// Near and Far bound the distances seen. A perspective camera whose Far is 0 has no far limit.
	Near, Far float32
}

// Validate reports why the camera cannot form a picture.
func (c Camera) Validate() error {
	switch orthographic := c.FovY == 0; {
	case !(c.FovY >= 0 && c.FovY < math.Pi):
		return fmt.Errorf("its FovY is %v, and must be below pi radians", c.FovY)
	case orthographic && !(c.HalfHeight > 0 && c.HalfHeight <= math.MaxFloat32):
		return errors.New("it needs a FovY, or a HalfHeight to be orthographic")
	case orthographic && !(c.Far > c.Near && c.Far-c.Near <= math.MaxFloat32):
		return fmt.Errorf("its Near and Far are %v and %v; an orthographic camera needs both, in order", c.Near, c.Far)
	case !orthographic && !(c.Near > 0 && c.Near <= math.MaxFloat32):
		return fmt.Errorf("its Near is %v, and must be above 0", c.Near)
	case !orthographic && c.Far != 0 && !(c.Far > c.Near):
		return fmt.Errorf("its Far is %v, and must be beyond Near, or 0 for no limit", c.Far)
	}
	return nil
}
