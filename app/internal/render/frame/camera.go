package frame

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/gpu/camera"
)

// Aim sets the view's size and cameras from its command.
func (v *View) Aim(sampling Sampling) error {
	if err := v.Camera.Validate(); err != nil {
		return fmt.Errorf("camera: %w", err)
	}
	at := v.Transform.Position
	viewFromWorld := v.Transform.Rotation.Normalize().Conjugate().Mat4().Mul4(mgl32.Translate3D(-at[0], -at[1], -at[2]))
	if !(asset.Box{}).Transformed(viewFromWorld).Finite() {
		return errors.New("camera: its transform is not finite")
	}
	v.Size, v.Sampling = v.Rect.Size(), sampling
	if v.Scale != 0 && v.Radiant() {
		scaled := func(side int) int { return int(math.Ceil(float64(float32(side) * v.Scale))) }
		v.Size = image.Pt(scaled(v.Size.X), scaled(v.Size.Y))
	}
	v.Steady = camera.View{ViewFromWorld: viewFromWorld, ClipFromView: projection(v.Camera, float32(v.Rect.Dx())/float32(v.Rect.Dy()))}
	v.Eye = v.Steady
	v.Eye.ClipFromView = camera.Shift(v.Steady.ClipFromView, 2*v.Jitter[0]/float32(v.Size.X), 2*v.Jitter[1]/float32(v.Size.Y))
	if v.Age == 0 {
		v.Previous, v.previousOrigin = v.Steady, at
	}
	return nil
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
	Unused                                   [4]uint32
	ClipFromRelative                         mgl32.Mat4
	RelativeFromClip                         mgl32.Mat4
	SteadyFromRelative, PreviousFromRelative mgl32.Mat4
	Origin                                   mgl32.Vec3
	SunCount                                 uint32
	Forward                                  mgl32.Vec3
	Orthographic                             uint32
	Size                                     mgl32.Vec2
	Debug                                    uint32
	Layers                                   uint32
	Jitter                                   mgl32.Vec2
	PreExposure                              float32
	MipBias                                  float32
	Fog                                      Fog
	_                                        float32
}

func uniformOf(v *View, suns int) viewUniform {
	rotation := v.Eye.ViewFromWorld.Mat3().Mat4()
	u := viewUniform{
		ClipFromRelative:   v.Eye.ClipFromRelative(),
		RelativeFromClip:   rotation.Transpose().Mul4(precise.Inverse(v.Eye.ClipFromView)),
		Origin:             v.Transform.Position,
		SunCount:           uint32(suns),
		Forward:            v.Eye.Forward(),
		Size:               mgl32.Vec2{float32(v.Size.X), float32(v.Size.Y)},
		Debug:              uint32(v.Debug),
		Layers:             v.Volume.Layers,
		PreExposure:        1,
		Jitter:             mgl32.Vec2{-v.Jitter[0], v.Jitter[1]},
		MipBias:            v.MipBias,
		Fog:                v.Fog,
		SteadyFromRelative: v.Steady.ClipFromView.Mul4(rotation),
	}
	travelled := mgl32.Translate3D(v.Transform.Position.Sub(v.previousOrigin).Elem())
	u.PreviousFromRelative = v.Previous.ClipFromRelative().Mul4(travelled)
	if v.Eye.Orthographic() {
		u.Orthographic = 1
	}
	return u
}
