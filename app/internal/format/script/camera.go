package script

import (
	"slices"
	"strconv"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
)

// Camera is a thing's own camera, or one in its model.
type Camera struct {
	Lens  asset.Camera
	Thing *Thing
	Node  int // in the thing's model, or NoNode
}

// NoNode is the Node of a thing's own camera.
const NoNode = -1

// Cameras lists the scene's cameras. One whose name is missing or taken goes by its place in the list, from 0.
func (s *Scene) Cameras() (cameras []Camera) {
	taken := map[string]bool{"": true}
	add := func(lens *asset.Camera, thing *Thing, node int) {
		if lens == nil {
			return
		}
		c := Camera{*lens, thing, node}
		for number := len(cameras); taken[c.Lens.Name]; number++ {
			c.Lens.Name = strconv.Itoa(number)
		}
		cameras, taken[c.Lens.Name] = append(cameras, c), true
	}
	for _, thing := range s.Things {
		add(thing.Camera, thing, NoNode)
		for i := 0; thing.Model != nil && i < len(thing.Model.Nodes); i++ {
			add(thing.Model.Nodes[i].Camera, thing, i)
		}
	}
	return cameras
}

// Screen returns the views on the screen. If the scene has none, that is one through its first camera, if it has any.
func (s *Scene) Screen() []View {
	views := slices.DeleteFunc(slices.Clone(s.Views), func(v View) bool { return v.Target != nil })
	if len(views) == 0 {
		views = []View{{View: s.ScreenView}}
		if cameras := s.Cameras(); len(cameras) > 0 {
			views[0].From = cameras[0]
		}
	}
	return views
}

// Tracker follows a camera. It keeps what it works out, so one goroutine uses it at a time.
type Tracker struct {
	Camera
	poser   *asset.Poser
	carried bool // whether a pose can change the camera
}

// At returns the camera's lens and its place in the world, at a moment when its model has a pose.
func (c *Tracker) At(seconds float64, pose asset.Pose) (asset.Camera, asset.Transform) {
	at := c.Thing.At(seconds).Transform
	if c.Node == NoNode {
		return c.Lens, Unscaled(at)
	}
	if c.poser == nil {
		c.poser, c.carried = asset.NewPoser(c.Thing.Model), animated(c.Thing.Model, c.Node)
	}
	if c.carried = c.carried || pose.Mix != nil; c.carried {
		c.poser.Set(pose)
	}
	lens := *c.poser.Camera(c.Node)
	lens.Name = c.Lens.Name
	return lens, asset.Aim(precise.Narrow(precise.Widen(at.Matrix()).Mul4(c.poser.ModelFromNode(c.Node))))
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
