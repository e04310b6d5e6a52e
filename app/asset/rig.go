package asset

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/app/internal/base/precise"
)

// rig is what the posers of a model share: its rest pose, and which nodes its clips can move.
type rig struct {
	model          *Model
	nodes          []rigNode
	modelFromNodes []mgl64.Mat4 // at rest

	animated []int // the nodes that have a local pose, in order
	rest     poseBuffer
	movable  int // how many nodes are animated, or below one that is

	names     func() map[string]int // of nodes, listed when first asked for
	clips     map[string]int
	durations []float64
	tracks    *tracks // nil if clips set only local poses
}

type rigNode struct {
	localPose, matrix int   // indices among the animated and the movable nodes, or none
	children          []int // only of a movable node
}

const none = -1

func newRig(m *Model) *rig {
	r := &rig{model: m, modelFromNodes: make([]mgl64.Mat4, len(m.Nodes)), clips: map[string]int{}, tracks: newTracks(m)}
	if r.tracks != nil {
		r.rest.values = r.tracks.rest
	}
	r.names = sync.OnceValue(func() map[string]int {
		names := map[string]int{}
		for i := range slices.Backward(m.Nodes) {
			names[m.Nodes[i].Name] = i
		}
		return names
	})
	var animated []int
	for i := range m.Clips {
		r.clips[m.Clips[i].Name], r.durations = i, append(r.durations, m.Clips[i].Duration())
		for _, channel := range m.Clips[i].Channels {
			if channel.Property.ofLocalPose() {
				animated = append(animated, channel.Node)
			}
		}
	}
	for i := range m.Nodes {
		node := &m.Nodes[i]
		if r.modelFromNodes[i] = precise.Widen(node.Transform.Matrix()); node.Parent != NoParent {
			r.modelFromNodes[i] = r.modelFromNodes[node.Parent].Mul4(r.modelFromNodes[i])
		}
		if len(node.Weights) > 0 {
			animated = append(animated, i)
		}
	}
	return r.animating(animated)
}

// animating returns a copy of the rig in which the given nodes are animated. They may repeat, and the slice is kept.
func (r rig) animating(nodes []int) *rig {
	slices.Sort(nodes)
	r.animated, r.nodes, r.rest.localPoses, r.movable = slices.Compact(nodes), make([]rigNode, len(r.model.Nodes)), nil, 0
	for i := range r.nodes {
		node, rigged, carried := &r.model.Nodes[i], rigNode{localPose: none, matrix: none}, false
		if node.Parent != NoParent {
			if parent := &r.nodes[node.Parent]; parent.matrix != none {
				parent.children, carried = append(parent.children, i), true
			}
		}
		if next := len(r.rest.localPoses); next < len(r.animated) && r.animated[next] == i {
			rigged.localPose, r.rest.localPoses = next, append(r.rest.localPoses, localPose{node.Transform.WithDefaults(), node.Weights})
		}
		if rigged.localPose != none || carried {
			rigged.matrix = r.movable
			r.movable++
		}
		r.nodes[i] = rigged
	}
	return &r
}

// find is [Model.FindNode].
func (r *rig) find(name string) int {
	if node, known := r.names()[name]; known && name != "" {
		return node
	}
	return none
}

// clipsNamed returns the range of the clips that a name plays.
func (r *rig) clipsNamed(name string) (first, end int) {
	if name == AllClips {
		return 0, len(r.model.Clips)
	}
	if i, known := r.clips[name]; known {
		return i, i + 1
	}
	return 0, 0
}

func (r *rig) duration(clip string) (longest float64) {
	for i, end := r.clipsNamed(clip); i < end; i++ {
		longest = max(longest, r.durations[i])
	}
	return longest
}

// play sets a whole pose buffer.
func (r *rig) play(p poseBuffer, play Play, root root) {
	p.set(r.rest)
	r.sample(p, play, root)
}

// sample evaluates the play's clips into p. What they have no channel for stays as it is.
func (r *rig) sample(p poseBuffer, play Play, root root) {
	for i, end := r.clipsNamed(play.Clip); i < end; i++ {
		seconds, channels := play.within(r.durations[i]), r.model.Clips[i].Channels
		for k := range channels {
			if c := &channels[k]; c.Property.ofLocalPose() {
				c.sample(&p.localPoses[r.nodes[c.Node].localPose], seconds)
			} else {
				c.mix(p.values[r.tracks.starts[i][k]:][:c.Property.Width()], c.locate(seconds))
			}
		}
		if root.rig != nil {
			root.hold(p.localPoses, i, seconds)
		}
	}
}
