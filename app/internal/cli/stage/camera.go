package stage

import (
	"cmp"
	"fmt"
	"image"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// Shot is a camera and where it stands.
type Shot struct {
	Camera    asset.Camera
	Transform asset.Transform
}

// Cameras lists the names that [Options.Camera] takes.
func (s *Scene) Cameras() []string {
	names := make([]string, len(s.cameras))
	for i, c := range s.cameras {
		names[i] = c.Lens.Name
	}
	return names
}

// Shot returns the main view's camera at a moment, on a screen of a size.
func (s *Scene) Shot(seconds float64, o Options, screen image.Point) (Shot, error) {
	if o.Free != nil {
		return *o.Free, nil
	}
	camera, err := s.mainCamera(o)
	if err != nil {
		return Shot{}, err
	}
	if camera == nil {
		box := s.Bounds(o.Animation)
		return Framing(box, s.Aspect(screen), flattering(box)), nil
	}
	lens, at := camera.At(seconds, animation(camera.Thing, o.Animation).At(seconds))
	return Shot{lens, at}, nil
}

// Aspect returns the main view's width over its height, on a screen of a size.
func (s *Scene) Aspect(screen image.Point) float32 {
	area := s.main.Area
	return cmp.Or(area.Width, 1) * float32(max(screen.X, 1)) / (cmp.Or(area.Height, 1) * float32(max(screen.Y, 1)))
}

// mainCamera returns nil if the scene has none.
func (s *Scene) mainCamera(o Options) (*script.Tracker, error) {
	own := o.Camera == "" || o.Free != nil
	for _, c := range s.cameras {
		if own && c.Thing == s.main.From.Thing && c.Node == s.main.From.Node || !own && c.Lens.Name == o.Camera {
			return c, nil
		}
	}
	if own {
		return nil, nil
	}
	return nil, fmt.Errorf("no camera is named %q; the scene has %q", o.Camera, s.Cameras())
}
