package asset

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Clip is an animation of a model's nodes, lights, cameras and materials.
type Clip struct {
	// Name is unique in the model, and is neither empty nor [AllClips].
	Name string
	// Channels play together. Where two set the same thing, the later one wins.
	Channels []Channel
}

// Duration returns the time of the clip's last key, in seconds. A clip starts at 0.
func (c *Clip) Duration() float64 {
	var last float32
	for i := range c.Channels {
		if times := c.Channels[i].Times; len(times) > 0 {
			last = max(last, times[len(times)-1])
		}
	}
	return float64(last)
}

// Interpolation says how a channel gets from one key to the next.
type Interpolation uint8

// The interpolations, which are glTF's.
const (
	Linear Interpolation = iota // at a steady rate; a rotation takes the shorter way round
	Step                        // at once, when the next key's time has come
	Cubic                       // along a Hermite spline
)

// Channel sets one property over time. It holds its first and last values beyond its keys.
type Channel struct {
	Node int // an index into Model.Nodes
	// Material is the target instead of Node, for a material property. Every part that uses it changes.
	Material *Material
	Property Property
	// Morph is the index of the morph target, for the property [Weight].
	Morph int
	// Map selects one of the material's maps, for the properties MapOffset, MapRotation and MapScale.
	Map           func(*Material) *Map
	Interpolation Interpolation
	// Times are those of the keys, in seconds and in order.
	Times []float32
	// Values has a value for each key. A Cubic key has three: the in-tangent, the value and the out-tangent. Tangents
	// are per second.
	Values []float32
}

func (c *Channel) validate(nodes []Node) error {
	if err := c.validateTarget(nodes); err != nil {
		return err
	}
	switch {
	case c.Interpolation > Cubic:
		return fmt.Errorf("interpolation %d is unknown", c.Interpolation)
	case len(c.Times) == 0:
		return errors.New("it has no keys")
	case !allFinite(c.Times) || !allFinite(c.Values):
		return errors.New("a time or a value is not finite")
	case !slices.IsSorted(c.Times):
		return errors.New("its times are not in order")
	}
	perKey := c.Property.Width()
	if c.Property == Weights {
		perKey = len(nodes[c.Node].Weights)
	}
	if c.Interpolation == Cubic {
		perKey *= 3
	}
	if len(c.Values) != perKey*len(c.Times) {
		return fmt.Errorf("it has %d numbers for %d keys, and needs %d for each", len(c.Values), len(c.Times), perKey)
	}
	return nil
}

func (c *Channel) validateTarget(nodes []Node) error {
	switch p := c.Property; {
	case p > MapScale:
		return fmt.Errorf("property %d is unknown", p)
	case p.ofMaterial() && c.Material == nil:
		return errors.New("it sets a property of a material, but has no Material")
	case p.ofMap() && (c.Map == nil || c.Map(c.Material) == nil || c.Map(c.Material) == c.Map(new(Material))):
		return errors.New("its Map must return a map of the material that it is given")
	case p.ofMaterial():
	case c.Node < 0 || c.Node >= len(nodes):
		return fmt.Errorf("its node, %d, is not one of the model's %d", c.Node, len(nodes))
	case p == Weights && len(nodes[c.Node].Weights) == 0:
		return fmt.Errorf("its node, %d, has no Weights to set", c.Node)
	case p == Weight && (c.Morph < 0 || c.Morph >= len(nodes[c.Node].Weights)):
		return fmt.Errorf("its Morph, %d, is not one of its node's %d weights", c.Morph, len(nodes[c.Node].Weights))
	case p.ofLight() && nodes[c.Node].Light == nil:
		return fmt.Errorf("its node, %d, has no Light to set", c.Node)
	case p.ofCamera() && nodes[c.Node].Camera == nil:
		return fmt.Errorf("its node, %d, has no Camera to set", c.Node)
	}
	return nil
}

func (m *Model) validateClips() error {
	for i := range m.Rest {
		err := m.Rest[i].validate(m.Nodes)
		if err == nil && m.Rest[i].Property.ofLocalPose() {
			err = errors.New("a node holds its own transform and weights at rest")
		}
		if err != nil {
			return fmt.Errorf("channel %d of Rest: %w", i, err)
		}
	}
	named := map[string]bool{}
	for i := range m.Clips {
		clip := &m.Clips[i]
		if clip.Name == "" || clip.Name == AllClips || named[clip.Name] {
			return fmt.Errorf("clip %d (%q): it needs a name of its own, other than %q", i, clip.Name, AllClips)
		}
		named[clip.Name] = true
		for k := range clip.Channels {
			if err := clip.Channels[k].validate(m.Nodes); err != nil {
				return fmt.Errorf("clip %d (%q): channel %d: %w", i, clip.Name, k, err)
			}
		}
	}
	return nil
}

func allFinite(numbers []float32) bool {
	return !slices.ContainsFunc(numbers, func(x float32) bool { return !(max(x, -x) <= math.MaxFloat32) })
}
