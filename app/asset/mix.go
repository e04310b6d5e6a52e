package asset

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Mix is what a [Pose] applies on top of its clip: the layers in order, then the morphs, then the overrides. The engine
// does not keep a Mix or its slices, so you can modify and reuse one in every tick. Nodes are looked up by name, as in
// [Model.FindNode].
type Mix struct {
	Layers    []Layer
	Morphs    []MorphWeight
	Overrides []Override
	// Root removes a node's movement from every clip, so that they play in place, for root motion.
	Root Root
}

// Layer is a blend of clips, applied on top of the pose so far. Properties that a clip does not animate keep their
// values.
type Layer struct {
	// Clips are blended by weight. Weights that sum to more than 1 are normalised; if they sum to less, the pose so far
	// gets the rest.
	Clips []Weighted
	// Mask, unless it is empty, limits the layer to some nodes, and keeps it off materials.
	Mask []Branch
	// Additive adds to the pose each clip's difference from Reference, times its weight.
	Additive bool
	// Reference defaults to each clip's own start, or for a clip with no duration to the model at rest.
	Reference Play
}

// Weighted is a [Play] in a blend.
type Weighted struct {
	Clip    string
	Seconds float64
	// Weight counts as 0 if it is negative.
	Weight float32
	Once   bool
	// Speed tells [Poser.RootMotion] how far Seconds advances in a second. Default: 1.
	Speed float64
}

func (w *Weighted) play() Play { return Play{w.Clip, w.Seconds, w.Once} }

// Branch is an entry of a layer's mask: a node and its descendants, except those under another Branch of the mask.
type Branch struct {
	Node string
	// Weight is how much of the layer they get, from 0 to 1.
	Weight float32
}

// MorphWeight sets one of a node's [Node.Weights].
type MorphWeight struct {
	Node   string
	Morph  int
	Weight float32
	// Fade is the fraction of the clips' own weight that is kept, from 0 to 1. With 0, Weight replaces it.
	Fade float32
}

// Override poses a joint, or any other node, by hand.
type Override struct {
	Node string
	// Transform, in the parent's space, replaces the node's own. Weight blends between them: 0 keeps the node's, and 1
	// replaces it.
	Transform Transform
	Weight    float32
	// Turn then rotates the node in place, regardless of Weight. It is in the model's axes, so a rotation about +Y
	// turns to the left however the joint was rigged.
	Turn mgl32.Quat
}

// Root names the node whose horizontal movement is removed from the clips. [Poser.RootMotion] returns that movement to
// the game.
type Root struct {
	Node string
	// Turns also removes its rotation about the model's Y axis, and Climbs its movement along that axis.
	Turns, Climbs bool
}

// FindNode returns the index of the first node that has a name, or -1.
func (m *Model) FindNode(name string) int {
	for i := range m.Nodes {
		if name != "" && m.Nodes[i].Name == name {
			return i
		}
	}
	return none
}

func (m *Model) checkMix(mix *Mix, find func(string) int) (err error) {
	need := func(name string) int {
		node := find(name)
		if node == none && err == nil {
			err = m.lacksNode(name)
		}
		return node
	}
	for i := range mix.Layers {
		layer := &mix.Layers[i]
		if err := m.checkClip(layer.Reference.Clip); err != nil {
			return err
		}
		for k := range layer.Clips {
			if err := m.checkClip(layer.Clips[k].Clip); err != nil {
				return err
			}
		}
		for _, branch := range layer.Mask {
			need(branch.Node)
		}
	}
	for _, morph := range mix.Morphs {
		if node := need(morph.Node); node != none && (morph.Morph < 0 || morph.Morph >= len(m.Nodes[node].Weights)) {
			return fmt.Errorf("morph %d is not one of the %d that node %.100q has", morph.Morph, len(m.Nodes[node].Weights), morph.Node)
		}
	}
	for i := range mix.Overrides {
		need(mix.Overrides[i].Node)
	}
	if mix.Root.Node != "" {
		need(mix.Root.Node)
	}
	return err
}

func (m *Model) lacksNode(name string) error {
	named := slices.DeleteFunc(slices.Clone(m.Nodes), func(n Node) bool { return n.Name == "" })
	if len(named) == 0 {
		return fmt.Errorf("no node is named %.100q: the model's have no names", name)
	}
	return fmt.Errorf("no node is named %.100q: the model has %s", name, listNames(len(named), func(i int) string { return named[i].Name }))
}
