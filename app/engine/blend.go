package engine

import (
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
	if from := a.Rotation; from != b.Rotation && from.W*0 == 0 {
		if from.Dot(b.Rotation) < 0 {
			from = from.Scale(-1) // the short way round
		}
		mixed.Rotation = mgl32.QuatSlerp(from, b.Rotation, t)
	}
	return mixed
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
