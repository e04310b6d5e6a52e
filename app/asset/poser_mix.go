package asset

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// CheckPose is [Model.CheckPose], but quick for a model of many nodes.
func (p *Poser) CheckPose(pose Pose) error { return p.rig.model.checkPose(pose, p.rig.find) }

// Duration returns the seconds of the clip that has a name, or 0 if there is none. For [AllClips] it is the longest.
func (p *Poser) Duration(clip string) float64 { return p.rig.duration(clip) }

// mix lays a mix over the next pose buffer.
func (p *Poser) mix(next poseBuffer, mix *Mix, root root) {
	for i := range mix.Layers {
		if layer := &mix.Layers[i]; layer.Additive {
			p.scratch().add(next, layer, root)
		} else {
			p.scratch().blend(next, layer, root)
		}
	}
	for _, morph := range mix.Morphs {
		if s := p.nextOf(p.rig.find(morph.Node)); s != nil && morph.Morph >= 0 && morph.Morph < len(s.weights) {
			weight := &s.weights[morph.Morph]
			*weight = morph.Weight + (*weight-morph.Weight)*saturate(morph.Fade)
		}
	}
	p.override(mix.Overrides)
}

// override goes from parents to children, as a turn depends on the nodes above it.
func (p *Poser) override(overrides []Override) {
	p.overridden = p.overridden[:0]
	for i := range overrides {
		if node := p.rig.find(overrides[i].Node); node != none {
			p.overridden = append(p.overridden, [2]int{node, i})
		}
	}
	slices.SortStableFunc(p.overridden, func(a, b [2]int) int { return a[0] - b[0] })
	for _, pair := range p.overridden {
		node, o := pair[0], &overrides[pair[1]]
		s := p.nextOf(node)
		if o.Weight > 0 {
			s.fade(&localPose{o.Transform.WithDefaults(), s.weights}, float64(min(o.Weight, 1)))
		}
		if o.Turn.V != (mgl32.Vec3{}) {
			s.Rotation = narrow(widen(p.turnInside(p.rig.model.Nodes[node].Parent, o.Turn)).Mul(widen(s.Rotation)))
		}
	}
}

func (p *Poser) scratch() *mixer {
	if p.mixer == nil || p.mixer.rig != p.rig {
		p.mixer = newMixer(p.rig)
	}
	return p.mixer
}

// nextOf returns a node's entry in the pose being built, or nil if the node is none or is not animated.
func (p *Poser) nextOf(node int) *localPose {
	if node == none || p.rig.nodes[node].localPose == none {
		return nil
	}
	return &p.next[p.rig.nodes[node].localPose]
}

// turnInside returns a rotation about the model's axes as one about a node's, in the next pose.
func (p *Poser) turnInside(node int, turn mgl32.Quat) mgl32.Quat {
	if node == NoParent {
		return turn
	}
	local := p.rig.model.Nodes[node].Transform.WithDefaults()
	if s := p.nextOf(node); s != nil {
		local = s.Transform
	}
	return local.inside(p.turnInside(p.rig.model.Nodes[node].Parent, turn))
}

// admit makes overridden nodes animated if no clip moves them. The poser then stops sharing its rig.
func (p *Poser) admit(overrides []Override) {
	var nodes []int
	for i := range overrides {
		if node := p.rig.find(overrides[i].Node); node != none && p.rig.nodes[node].localPose == none {
			nodes = append(nodes, node)
		}
	}
	if nodes == nil {
		return
	}
	r := p.rig.animating(slices.Concat(p.rig.animated, nodes))
	now, matrices := cloneLocalPoses(r.rest.localPoses), make([]mgl64.Mat4, r.movable)
	for i, node := range p.rig.animated {
		now[r.nodes[node].localPose] = p.now[i] // with the weights that callers hold
	}
	for i, node := range r.nodes {
		if node.matrix != none {
			matrices[node.matrix] = p.ModelFromNode(i)
		}
	}
	p.rig, p.now, p.next, p.fading = r, now, cloneLocalPoses(now), cloneLocalPoses(now)
	p.matrices, p.listed = matrices, make([]bool, len(matrices))
}
