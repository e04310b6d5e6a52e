package engine

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Each of these returns the value a share t of the way from a to b. What stands still stays exact.

func mix[F float32 | float64](a, b F, t float32) F {
	if a == b || a*0 != 0 { // what was not finite is mended at once
		return b
	}
	return b + (a-b)*F(1-t)
}

func mixVec3(a, b mgl32.Vec3, t float32) mgl32.Vec3 {
	return mgl32.Vec3{mix(a[0], b[0], t), mix(a[1], b[1], t), mix(a[2], b[2], t)}
}

func mixTransform(a, b *asset.Transform, t float32) asset.Transform {
	if a.Rotation == (mgl32.Quat{}) || b.Rotation == (mgl32.Quat{}) {
		from, to := a.WithDefaults(), b.WithDefaults()
		return mixTransform(&from, &to, t)
	}
	mixed := asset.Transform{Position: mixVec3(a.Position, b.Position, t), Rotation: b.Rotation, Scale: mixVec3(a.Scale, b.Scale, t)}
	if a.Rotation != b.Rotation && a.Rotation.W*0 == 0 {
		turn(&mixed.Rotation, &a.Rotation, &b.Rotation, t)
	}
	return mixed
}

// turn sets a rotation on the short way from a to b.
func turn(to, a, b *mgl32.Quat, t float32) {
	// Nearly all turns between two ticks are so slight that the chord will do for the arc.
	const slight = 0.9995
	cos, side := a.W*b.W+a.V[0]*b.V[0]+a.V[1]*b.V[1]+a.V[2]*b.V[2], float32(1)
	if cos < 0 {
		side = -1
	}
	if side*cos <= slight || side*cos > 2-slight {
		*to = mgl32.QuatSlerp(a.Scale(side), *b, t)
		return
	}
	s := side * (1 - t)
	x, y, z, w := s*a.V[0]+t*b.V[0], s*a.V[1]+t*b.V[1], s*a.V[2]+t*b.V[2], s*a.W+t*b.W
	unit := 1 / float32(math.Sqrt(float64(x*x+y*y+z*z+w*w)))
	to.V[0], to.V[1], to.V[2], to.W = x*unit, y*unit, z*unit, w*unit
}

func mixLight(a, b asset.Light, t float32) asset.Light {
	if a.Kind != b.Kind {
		return b
	}
	b.Color, b.Intensity = mixVec3(a.Color, b.Color, t), mix(a.Intensity, b.Intensity, t)
	b.InnerCone, b.OuterCone = mix(a.InnerCone, b.InnerCone, t), mix(a.OuterCone, b.OuterCone, t)
	b.Radius, b.Angle = mix(a.Radius, b.Radius, t), mix(a.Angle, b.Angle, t)
	b.Width, b.Height, b.Length = mix(a.Width, b.Width, t), mix(a.Height, b.Height, t), mix(a.Length, b.Length, t)
	if a.Range > 0 && b.Range > 0 {
		b.Range = mix(a.Range, b.Range, t)
	}
	return b
}

func mixLens(a, b asset.Camera, t float32) asset.Camera {
	if (a.FovY == 0) == (b.FovY == 0) {
		b.FovY, b.HalfHeight = mix(a.FovY, b.FovY, t), mix(a.HalfHeight, b.HalfHeight, t)
	}
	return b
}
