package asset

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/app/internal/base/precise"
)

// rig is what the posers of a model share: its rest pose, and which nodes its clips can move.
type rig struct {
	model          *Model
	nodes          []rigNode
	modelFromNodes []mgl64.Mat4 // at rest

	animated []int    // the nodes whose stance a channel sets, in order
	rest     []stance // of each of those
	movable  int      // how many nodes are animated, or below one that is

	clips     map[string]int
	durations []float64
	tracks    *tracks // nil if clips set only stances
}

type rigNode struct {
	stance, matrix int   // indices among the animated and the movable nodes, or none
	children       []int // only of a movable node
}

const none = -1

func newRig(m *Model) *rig {
	r := &rig{model: m, nodes: make([]rigNode, len(m.Nodes)), modelFromNodes: make([]mgl64.Mat4, len(m.Nodes)), clips: map[string]int{}}
	r.tracks = newTracks(m)
	animated := make([]bool, len(m.Nodes))
	for i := range m.Clips {
		r.clips[m.Clips[i].Name], r.durations = i, append(r.durations, m.Clips[i].Duration())
		for _, channel := range m.Clips[i].Channels {
			if channel.Property.ofStance() {
				animated[channel.Node] = true
			}
		}
	}
	for i := range m.Nodes {
		node, rigged, carried := &m.Nodes[i], rigNode{stance: none, matrix: none}, false
		r.modelFromNodes[i] = precise.Widen(node.Transform.Matrix())
		if node.Parent != NoParent {
			r.modelFromNodes[i] = r.modelFromNodes[node.Parent].Mul4(r.modelFromNodes[i])
			if parent := &r.nodes[node.Parent]; parent.matrix != none {
				parent.children, carried = append(parent.children, i), true
			}
		}
		if animated[i] {
			rigged.stance = len(r.animated)
			r.animated, r.rest = append(r.animated, i), append(r.rest, stance{node.Transform.WithDefaults(), node.Weights})
		}
		if animated[i] || carried {
			rigged.matrix = r.movable
			r.movable++
		}
		r.nodes[i] = rigged
	}
	return r
}

// play sets the stance of every animated node, and the values of the tracks.
func (r *rig) play(stances []stance, values []float32, play Play) {
	if r.tracks != nil {
		copy(values, r.tracks.rest)
	}
	for i := range stances {
		stances[i].set(&r.rest[i])
	}
	var first, end int
	if play.Clip == AllClips {
		end = len(r.model.Clips)
	} else if i, known := r.clips[play.Clip]; known {
		first, end = i, i+1
	}
	for i := first; i < end; i++ {
		seconds, channels := play.within(r.durations[i]), r.model.Clips[i].Channels
		for k := range channels {
			if c := &channels[k]; c.Property.ofStance() {
				c.sample(&stances[r.nodes[c.Node].stance], seconds)
			} else {
				c.mix(values[r.tracks.starts[i][k]:][:c.Property.Width()], c.locate(seconds))
			}
		}
	}
}
