package shgpu

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu"
)

// Adjust rotates the sky and scales its brightness. The settings also apply to skies that are set later. It records no
// pass, and [Sky.Entries] does not change. The last call before a submit applies to all of that submit. A zero
// quaternion means no rotation.
func (s *Sky) Adjust(worldFromSky mgl32.Quat, intensity float32) error {
	if s.released {
		return gpu.ErrReleased
	}
	if !(intensity >= 0 && intensity <= math.MaxFloat32) {
		return fmt.Errorf("sh: sky: the intensity is %v, not a finite number of 0 or more", intensity)
	}
	if !(worldFromSky.Len() <= math.MaxFloat32) {
		return fmt.Errorf("sh: sky: the rotation %v is not finite", worldFromSky)
	}
	if worldFromSky = worldFromSky.Normalize(); worldFromSky == s.rotation && intensity == s.intensity {
		return nil
	}
	s.rotation, s.intensity = worldFromSky, intensity
	return s.show()
}

// show uploads the stored sky's header as it is adjusted, and wakes the probes.
func (s *Sky) show() error {
	s.shown = s.stored.made
	h, skyFromWorld := &s.shown, s.rotation.Conjugate().Mat4()
	h.SkyFromWorld = [3]mgl32.Vec4{skyFromWorld.Col(0), skyFromWorld.Col(1), skyFromWorld.Col(2)}
	h.TowardSun, h.Intensity, h.Stars = s.rotation.Rotate(h.TowardSun), s.intensity, h.Stars*s.intensity
	for _, light := range [...]*mgl32.Vec3{&h.SunLux, &h.PanoramaScale, &h.CubeScale, &h.SunDisc, &h.MoonDisc} {
		*light = light.Mul(s.intensity)
	}
	s.generation++
	return s.queue.TryWriteBuffer(s.stored.uniform, 0, gpu.Bytes(h)[:skyHeaderBytes])
}
