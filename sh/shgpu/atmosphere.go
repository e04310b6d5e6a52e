package shgpu

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/internal/air"
	"github.com/sconce3d/sconce/sh/internal/ggx"
)

// SetAtmosphere switches to a physical sky. It is cheap enough for every frame: it records one small compute pass,
// "sky", or nothing if the atmosphere is unchanged. Call it at most once per submit.
//
// [Sky.Entries] changes only if the sky was a panorama.
func (s *Sky) SetAtmosphere(encoder *wgpu.CommandEncoder, timer *gpu.Timer, atmosphere sh.Atmosphere) (err error) {
	if s.released {
		return gpu.ErrReleased
	}
	if err := atmosphere.Validate(); err != nil {
		return fmt.Errorf("sh: sky: %w", err)
	}
	if s.air == nil {
		if s.air, err = newAirPasses(s.scope.Device(), s.sampler); err != nil {
			return fmt.Errorf("sh: sky: %w", err)
		}
	}
	hour := air.HourOf(atmosphere.TowardSun)
	atmosphere.TowardSun = mgl32.Vec3{float32(hour.TowardSun[0]), float32(hour.TowardSun[1]), float32(hour.TowardSun[2])}
	if s.stored.made.Physical != 0 && atmosphere == s.atmosphere {
		return nil
	}
	made := uniformOf(atmosphere, hour)
	if err := s.queue.TryWriteBuffer(s.air.hour, 0, gpu.Bytes(&hourUniform{
		Sun: hour.SunAbove.Vec(), SunUp: atmosphere.TowardSun.Y(), Moon: hour.MoonAbove.Vec(), SunU: made.SunU,
		Glow: hour.Glow.Vec(), Ground: hour.Ground().Vec(), Mist: made.Mist,
	})); err != nil {
		return fmt.Errorf("sh: sky: %w", err)
	}
	s.air.record(encoder, timer)
	s.stored.scope.Release()
	s.stored = storedSky{scope: gpu.NewScope(s.scope.Device()), made: made, uniform: s.air.uniform, cube: s.air.cube, panorama: s.air.view}
	s.atmosphere = atmosphere
	return s.show()
}

func uniformOf(a sh.Atmosphere, hour air.Hour) skyUniform {
	const kilometres = 0.001
	white := mgl32.Vec3{1, 1, 1}
	h := skyUniform{
		Physical: 1, PanoramaScale: white, CubeScale: white, LastLevel: float32(ggx.Levels(airCubeSize) - 1),
		TowardDisc: a.TowardSun, SunU: float32(0.5 + math.Atan2(hour.TowardSun.X(), -hour.TowardSun.Z())/(2*math.Pi)),
		Stars: float32(hour.Night * hour.Night), HazeReach: kilometres * min(a.Haze, 1), Mist: air.Mist(float64(a.Haze)).Vec(),
	}
	if !a.NoDiscs {
		sun, moon := hour.Discs()
		h.SunDisc, h.MoonDisc = sun.Vec(), moon.Vec()
	}
	return h
}

// HasHaze reports whether sh_sky_haze does anything, so that a host can skip its pass.
func (s *Sky) HasHaze() bool { return s.stored.made.HazeReach > 0 }
