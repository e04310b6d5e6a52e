package particles

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// A Collider is a solid in the world that particles bounce off, however fast they are. It stops
// particles but never pushes them: one that is born inside, or overtaken, only goes no deeper.
type Collider struct {
	// The plane's normal, the sphere's radius in x, or the box's half size.
	extent   mgl32.Vec3
	shape    uint32
	centre   mgl32.Vec3
	_        uint32
	rotation mgl32.Vec4
}

const (
	planeShape uint32 = iota + 1
	sphereShape
	boxShape
)

// PlaneCollider is all that lies behind the plane through a point.
func PlaneCollider(point, normal mgl32.Vec3) Collider {
	return Collider{shape: planeShape, centre: point, extent: normal.Normalize()}
}

// SphereCollider is a ball.
func SphereCollider(centre mgl32.Vec3, radius float32) Collider {
	return Collider{shape: sphereShape, centre: centre, extent: mgl32.Vec3{radius}}
}

// BoxCollider is a box with the edges size, turned about its centre. The zero rotation is none.
func BoxCollider(centre, size mgl32.Vec3, rotation mgl32.Quat) Collider {
	return Collider{shape: boxShape, centre: centre, extent: size.Mul(0.5), rotation: quatVec(unitRotation(rotation))}
}

// Validate reports why a collider cannot be used.
func (c Collider) Validate() error {
	switch {
	case c.shape == 0:
		return errors.New("it has no shape")
	case !allFinite(c.centre[:]...) || !allFinite(c.rotation[:]...):
		return errors.New("its place or rotation is not finite")
	case c.shape == planeShape && !allFinite(c.extent[:]...):
		return errors.New("its normal is zero or not finite")
	case c.shape != planeShape && (!allFinite(c.extent[:]...) || min(c.extent[0], c.extent[1], c.extent[2]) < 0):
		return errors.New("its size is negative or not finite")
	}
	return nil
}

// SetColliders replaces the colliders, which all effects share. It leaves out, and reports, those
// that are not valid and those beyond [MaxColliders].
func (p *Pool) SetColliders(colliders []Collider) error {
	var errs []error
	p.colliders = p.colliders[:0]
	for i, c := range colliders {
		if err := c.Validate(); err != nil {
			errs = append(errs, fmt.Errorf("particles: collider %d: %w", i, err))
			continue
		}
		if len(p.colliders) == MaxColliders {
			errs = append(errs, fmt.Errorf("particles: %d colliders, but the most is %d", len(colliders), MaxColliders))
			break
		}
		p.colliders = append(p.colliders, c)
	}
	return errors.Join(errs...)
}
