package asset

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/app/internal/base/precise"
)

// Poser evaluates a model's poses on the CPU: the transforms of its nodes, such as a hand that holds a sword, and its
// animated lights, cameras and materials. Changing the pose does not allocate, and nodes that are not animated cost
// nothing.
type Poser struct {
	rig *rig
	// These have an entry for each of the rig's animated nodes. The last two are scratch.
	now, next, fading []localPose
	// These have an entry for each node that can move.
	matrices []mgl64.Mat4
	listed   []bool // in moved

	moved, morphed []int
	overridden     [][2]int // scratch: a node, and the index of an override

	mixer  *mixer      // nil until a pose has layers
	tracks *trackState // nil if the rig has none
	hidden []bool      // by node, or nil if none can be
}

// NewPoser returns a poser of a valid model, at rest. The model must not change while it is in use.
func NewPoser(model *Model) *Poser {
	r := newRig(model)
	atRest := Poser{rig: r, now: r.rest.localPoses, matrices: make([]mgl64.Mat4, r.movable)}
	for i, node := range r.nodes {
		if node.matrix != none {
			atRest.matrices[node.matrix] = r.modelFromNodes[i]
		}
	}
	if r.tracks != nil {
		atRest.tracks = r.tracks.newState(model, r.tracks.rest)
	}
	if r.tracks != nil || slices.ContainsFunc(model.Nodes, func(n Node) bool { return n.Hidden }) {
		atRest.hidden = make([]bool, len(model.Nodes))
		atRest.inheritVisibility(nil)
	}
	return atRest.Clone()
}

// Clone returns another poser in the same pose. The two share all that never changes.
func (p *Poser) Clone() *Poser {
	clone := &Poser{
		rig: p.rig, now: cloneLocalPoses(p.now), next: cloneLocalPoses(p.now), fading: cloneLocalPoses(p.now),
		matrices: slices.Clone(p.matrices), listed: make([]bool, len(p.matrices)), hidden: p.hidden,
	}
	if p.tracks != nil {
		clone.tracks, clone.hidden = p.tracks.newState(p.rig.model, p.tracks.now), slices.Clone(p.hidden)
	}
	return clone
}

// Set changes the pose. An unknown clip counts as the rest pose, and an unknown node is ignored. It returns the nodes
// that moved and those whose morph weights changed, in slices that are valid until the next call.
func (p *Poser) Set(pose Pose) (moved, morphed []int) {
	if pose.Fade >= 1 {
		pose = Pose{Play: pose.From, Mix: pose.Mix}
	}
	if pose.Mix != nil {
		p.admit(pose.Mix.Overrides)
	}
	root := p.rig.rootOf(pose.Mix)
	var values, fading []float32
	if p.tracks != nil {
		values, fading = p.tracks.next, p.tracks.fading
	}
	p.rig.play(poseBuffer{p.next, values}, pose.Play, root)
	if pose.Fade > 0 {
		p.rig.play(poseBuffer{p.fading, fading}, pose.From, root)
		lerp(values, values, fading, float64(pose.Fade))
		for i := range p.next {
			p.next[i].fade(&p.fading[i], float64(pose.Fade))
		}
	}
	if pose.Mix != nil {
		p.mix(poseBuffer{p.next, values}, pose.Mix, root)
	}
	if t := p.tracks; t != nil && t.advance() {
		t.changes.Visible = p.inheritVisibility(t.changes.Visible)
	}
	p.moved, p.morphed = p.moved[:0], p.morphed[:0]
	for i, node := range p.rig.animated {
		now, next := &p.now[i], &p.next[i]
		if now.Transform != next.Transform && !p.listed[p.rig.nodes[node].matrix] {
			p.carry(node)
		}
		if !slices.Equal(now.weights, next.weights) {
			p.morphed = append(p.morphed, node)
		}
		now.set(next)
	}
	for _, node := range p.moved {
		p.listed[p.rig.nodes[node].matrix] = false
	}
	return p.moved, p.morphed
}

// carry works out the next matrices of a node and of all below it. The list of moved nodes is its queue.
func (p *Poser) carry(top int) {
	done := len(p.moved)
	for p.moved = append(p.moved, top); done < len(p.moved); done++ {
		node, rigged := &p.rig.model.Nodes[p.moved[done]], &p.rig.nodes[p.moved[done]]
		local := &node.Transform
		if rigged.localPose != none {
			local = &p.next[rigged.localPose].Transform
		}
		if matrix := local.Matrix(); node.Parent == NoParent {
			p.matrices[rigged.matrix] = precise.Widen(matrix)
		} else {
			precise.Multiply(&p.matrices[rigged.matrix], p.matrix(node.Parent), &matrix)
		}
		p.listed[rigged.matrix] = true
		p.moved = append(p.moved, rigged.children...)
	}
}

// ModelFromNode returns a node's matrix in the model's space. It uses float64, so that joints stay precise far from the
// model's origin.
func (p *Poser) ModelFromNode(node int) mgl64.Mat4 { return *p.matrix(node) }

func (p *Poser) matrix(node int) *mgl64.Mat4 {
	if i := p.rig.nodes[node].matrix; i != none {
		return &p.matrices[i]
	}
	return &p.rig.modelFromNodes[node]
}

// Weights returns a node's morph weights, in a slice that follows later poses. Do not change it.
func (p *Poser) Weights(node int) []float32 {
	if i := p.rig.nodes[node].localPose; i != none {
		return p.now[i].weights
	}
	return p.rig.model.Nodes[node].Weights
}
