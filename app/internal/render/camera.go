package render

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/gpu/camera"
)

// cameraOf returns a view's matrices.
func cameraOf(v *View) (camera.View, error) {
	if err := v.Camera.Validate(); err != nil {
		return camera.View{}, fmt.Errorf("camera: %w", err)
	}
	at := v.Transform.Position
	viewFromWorld := v.Transform.Rotation.Normalize().Conjugate().Mat4().Mul4(mgl32.Translate3D(-at[0], -at[1], -at[2]))
	if !(asset.Box{}).Transformed(viewFromWorld).Finite() {
		return camera.View{}, errors.New("camera: its transform is not finite")
	}
	return camera.View{ViewFromWorld: viewFromWorld, ClipFromView: projection(v.Camera, float32(v.Rect.Dx())/float32(v.Rect.Dy()))}, nil
}

func projection(lens asset.Camera, aspect float32) mgl32.Mat4 {
	if lens.FovY == 0 {
		return camera.Orthographic(lens.HalfHeight*aspect, lens.HalfHeight, lens.Near, lens.Far, camera.Reversed)
	}
	if lens.Far == 0 {
		lens.Far = float32(math.Inf(1))
	}
	return camera.Perspective(lens.FovY, aspect, lens.Near, lens.Far, camera.Reversed)
}

// viewUniform is struct View in WGSL.
type viewUniform struct {
	Unused           [4]uint32
	ClipFromRelative mgl32.Mat4
	RelativeFromClip mgl32.Mat4
	Origin           mgl32.Vec3
	SunCount         uint32
	Forward          mgl32.Vec3
	Orthographic     uint32
	Size             mgl32.Vec2
	Debug            Debug
	Layers           uint32
	Labelled         uint32
	PreExposure      float32
	_                [2]uint32
}

func uniformOf(v *view, suns int) viewUniform {
	rotation := v.camera.ViewFromWorld.Mat3().Mat4()
	u := viewUniform{
		ClipFromRelative: v.camera.ClipFromView.Mul4(rotation),
		RelativeFromClip: rotation.Transpose().Mul4(inverse(v.camera.ClipFromView)),
		Origin:           v.Transform.Position,
		SunCount:         uint32(suns),
		Forward:          v.camera.Forward(),
		Size:             mgl32.Vec2{float32(v.Rect.Dx()), float32(v.Rect.Dy())},
		Debug:            v.Debug,
		Layers:           v.volume.Layers,
	}
	if v.decals.labelled {
		u.Labelled = 1
	}
	if v.camera.Orthographic() {
		u.Orthographic = 1
	}
	return u
}

// inverse works in double precision, where a wide orthographic projection does not pass for singular.
func inverse(m mgl32.Mat4) mgl32.Mat4 { return precise.Narrow(precise.Widen(m).Inv()) }
