package stage

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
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
	shot, _, err := s.mainShot(seconds, o, screen)
	return shot, err
}

// Aspect returns the main view's width over its height, on a screen of a size.
func (s *Scene) Aspect(screen image.Point) float32 {
	area := s.views[s.main].Area
	return cmp.Or(area.Width, 1) * float32(max(screen.X, 1)) / (cmp.Or(area.Height, 1) * float32(max(screen.Y, 1)))
}

// mainCamera returns a camera with no Thing if the scene has none.
func (s *Scene) mainCamera(o Options) (script.Camera, error) {
	if o.Camera == "" || o.Free != nil {
		return s.views[s.main].From, nil
	}
	for _, c := range s.cameras {
		if c.Lens.Name == o.Camera {
			return c, nil
		}
	}
	return script.Camera{}, fmt.Errorf("no camera is named %q; the scene has %q", o.Camera, s.Cameras())
}

// segment differs between two ticks if a view has cut, rather than moved, from one to the other.
type segment struct {
	camera script.Camera
	number int
}

func (s *Scene) mainShot(seconds float64, o Options, screen image.Point) (Shot, segment, error) {
	if o.Free != nil {
		return *o.Free, segment{}, nil
	}
	camera, err := s.mainCamera(o)
	if err != nil {
		return Shot{}, segment{}, err
	}
	if camera.Thing == nil {
		box := s.Bounds(o.Animation)
		return Framing(box, s.Aspect(screen), flattering(box)), segment{}, nil
	}
	shot, segment := s.shot(camera, seconds, o)
	return shot, segment, nil
}

func (s *Scene) shot(c script.Camera, seconds float64, o Options) (Shot, segment) {
	now := c.Thing.At(seconds)
	if c.Node == script.NoNode {
		return Shot{c.Lens, unscaled(now.Transform)}, segment{c, now.Segment}
	}
	poser := s.posers[c.Thing]
	if poser == nil {
		poser = asset.NewPoser(c.Thing.Model)
		s.posers[c.Thing] = poser
	}
	carried, known := s.carried[c]
	if !known {
		carried = animated(c.Thing.Model, c.Node)
		s.carried[c] = carried
	}
	if carried || c.Thing.Animation.Mix != nil {
		poser.Set(animation(c.Thing, o.Animation).At(seconds))
	}
	worldFromNode := precise.Widen(now.Transform.Matrix()).Mul4(poser.ModelFromNode(c.Node))
	lens := *poser.Camera(c.Node)
	lens.Name = c.Lens.Name
	return Shot{lens, asset.Aim(precise.Narrow(worldFromNode))}, segment{c, now.Segment}
}

// animated reports whether any clip sets a node, or one above it.
func animated(model *asset.Model, node int) bool {
	above := map[int]bool{}
	for ; node != asset.NoParent; node = model.Nodes[node].Parent {
		above[node] = true
	}
	return slices.ContainsFunc(model.Clips, func(clip asset.Clip) bool {
		return slices.ContainsFunc(clip.Channels, func(channel asset.Channel) bool { return channel.Material == nil && above[channel.Node] })
	})
}

// unscaled keeps a camera or a light working when its parent shrinks to nothing.
func unscaled(t asset.Transform) asset.Transform {
	t.Scale = mgl32.Vec3{1, 1, 1}
	return t
}
