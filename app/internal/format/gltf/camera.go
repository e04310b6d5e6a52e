package gltf

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	schema "github.com/qmuntal/gltf"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/printable"
)

// convertCamera returns a new camera each time, since an unnamed one takes the name of its node.
func convertCamera(src *schema.Camera) (*asset.Camera, error) {
	c := &asset.Camera{Name: printable.Name(src.Name)}
	switch p, o := src.Perspective, src.Orthographic; {
	case (p == nil) == (o == nil):
		return nil, errors.New("it must have either perspective or orthographic")
	case p != nil:
		c.FovY, c.Near, c.Far = float32(p.Yfov), float32(p.Znear), float32(or(p.Zfar, 0))
		if !finite(c.Far) { // the largest double, say, stands for no limit
			c.Far = 0
		}
		if c.FovY <= 0 || c.FovY >= math.Pi {
			return nil, fmt.Errorf("yfov is %v; it must be in radians, between 0 and pi", p.Yfov)
		}
		if c.Near <= 0 || !finite(c.Near) || c.Far != 0 && c.Far <= c.Near {
			return nil, fmt.Errorf("znear is %v; it must be above 0, and below zfar if there is one", p.Znear)
		}
	default:
		c.HalfHeight, c.Near, c.Far = mgl32.Abs(float32(o.Ymag)), float32(o.Znear), float32(o.Zfar)
		if c.HalfHeight == 0 || !finite(c.HalfHeight) {
			return nil, fmt.Errorf("ymag is %v; it must be finite and not 0", o.Ymag)
		}
		if c.Near < 0 || c.Far <= c.Near || !finite(c.Far) {
			return nil, fmt.Errorf("znear is %v and zfar is %v; they must be finite, with 0 <= znear < zfar", o.Znear, o.Zfar)
		}
	}
	return c, nil
}
