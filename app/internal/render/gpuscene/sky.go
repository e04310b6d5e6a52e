package gpuscene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/sh"
)

// ShownSky is a frame's sky. With neither a panorama nor an atmosphere it is black.
type ShownSky struct {
	Panorama   *asset.Radiance
	Physical   bool
	Atmosphere asset.Atmosphere
	Rotation   mgl32.Quat
	Intensity  float32
}

func (s *Scene) followSky(c *frame.Context) (err error) {
	was, now := s.ShownSky, ShownSky{Rotation: c.SkyRotation.Normalize(), Intensity: c.SkyFactor()}
	switch sky := c.Sky; {
	case sky == nil:
		if was.Panorama != nil || was.Physical {
			err = s.Sky.Set(c.Encoder(), c.Timer, sh.Panorama(asset.UniformSky(mgl32.Vec3{}).Panorama))
		}
	case sky.Atmosphere != nil:
		now.Physical, now.Atmosphere = true, *sky.Atmosphere
		err = s.Sky.SetAtmosphere(c.Encoder(), c.Timer, sh.Atmosphere(now.Atmosphere))
	default:
		if now.Panorama = &sky.Panorama; now.Panorama != was.Panorama {
			err = s.Sky.Set(c.Encoder(), c.Timer, sh.Panorama(sky.Panorama))
		}
	}
	if s.ShownSky = now; err != nil {
		return fmt.Errorf("sky: %w", err)
	}
	return s.Sky.Adjust(now.Rotation, now.Intensity)
}
