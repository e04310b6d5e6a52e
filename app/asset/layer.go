package asset

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// poseBuffer is all that clips can set: the local poses of a rig's animated nodes, and the values of its tracks.
type poseBuffer struct {
	localPoses []localPose
	values     []float32
}

func (p poseBuffer) clone() poseBuffer {
	return poseBuffer{cloneLocalPoses(p.localPoses), slices.Clone(p.values)}
}

func (p poseBuffer) set(to poseBuffer) {
	copy(p.values, to.values)
	for i := range p.localPoses {
		p.localPoses[i].set(&to.localPoses[i])
	}
}

// mixer is the scratch memory for blending animation layers.
type mixer struct {
	*rig
	one, other poseBuffer
	shares     []float32    // by node, of the last mask
	turns      []mgl64.Vec3 // by local pose, of an additive layer
}

func newMixer(r *rig) *mixer {
	return &mixer{rig: r, one: r.rest.clone(), other: r.rest.clone(), shares: make([]float32, len(r.nodes)), turns: make([]mgl64.Vec3, len(r.animated))}
}

// blend lays the weighted mean of a layer's clips over a pose buffer.
func (m *mixer) blend(under poseBuffer, layer *Layer, root root) {
	mean, total := m.other, 0.0
	for i := range layer.Clips {
		clip := &layer.Clips[i]
		if !(clip.Weight > 0) {
			continue
		}
		m.one.set(under)
		m.sample(m.one, clip.play(), root)
		if total += float64(clip.Weight); total == float64(clip.Weight) {
			mean.set(m.one)
			continue
		}
		share := float64(clip.Weight) / total
		lerp(mean.values, mean.values, m.one.values, share)
		for k := range mean.localPoses {
			mean.localPoses[k].average(&m.one.localPoses[k], share)
		}
	}
	m.masked(layer.Mask, min(total, 1),
		func(i int, share float64) { under.localPoses[i].fade(&mean.localPoses[i], share) },
		func(first, end int, share float64) {
			lerp(under.values[first:end], under.values[first:], mean.values[first:], share)
		})
}

// add adds an additive layer's clips to a pose buffer.
func (m *mixer) add(under poseBuffer, layer *Layer, root root) {
	now, reference := m.one, m.other
	clear(m.turns)
	for i := range layer.Clips {
		clip := &layer.Clips[i]
		if !(clip.Weight > 0) {
			continue
		}
		reference.set(m.rest)
		if layer.Reference.Clip != "" {
			m.sample(reference, layer.Reference, root)
		} else if m.duration(clip.Clip) > 0 {
			m.sample(reference, Play{Clip: clip.Clip}, root)
		}
		now.set(reference)
		m.sample(now, clip.play(), root)
		m.masked(layer.Mask, float64(clip.Weight),
			func(i int, times float64) {
				m.turns[i] = m.turns[i].Add(under.localPoses[i].add(&reference.localPoses[i], &now.localPoses[i], times))
			},
			func(first, end int, times float64) {
				addDifference(under.values[first:end], reference.values[first:], now.values[first:], times)
			})
	}
	for i, turn := range m.turns {
		under.localPoses[i].turn(turn)
	}
}

// masked visits the local poses and the runs of values that a mask lets through, each with its part of a weight.
func (m *mixer) masked(mask []Branch, weight float64, localPose func(int, float64), values func(first, end int, weight float64)) {
	if weight == 0 {
		return
	}
	m.spread(mask)
	for i, node := range m.animated {
		if share := m.shareOf(mask, node); share > 0 {
			localPose(i, share*weight)
		}
	}
	if m.tracks == nil {
		return
	}
	for _, t := range m.tracks.list {
		if share := m.shareOf(mask, m.tracks.subjects[t.subject].node); share > 0 {
			values(t.start, t.start+t.channel.Property.Width(), share*weight)
		}
	}
}

// spread works out each node's weight under a mask, which children inherit.
func (m *mixer) spread(mask []Branch) {
	if len(mask) == 0 {
		return
	}
	const inherited = -1
	for i := range m.shares {
		m.shares[i] = inherited
	}
	for _, branch := range mask {
		if node := m.find(branch.Node); node != none {
			m.shares[node] = saturate(branch.Weight)
		}
	}
	for i, share := range m.shares {
		if parent := m.model.Nodes[i].Parent; share == inherited && parent != NoParent {
			m.shares[i] = m.shares[parent]
		}
	}
}

// shareOf returns a node's weight under the mask that was last spread. For a material the node is none.
func (m *mixer) shareOf(mask []Branch, node int) float64 {
	switch {
	case len(mask) == 0:
		return 1
	case node == none:
		return 0
	}
	return float64(max(m.shares[node], 0))
}

// saturate keeps a share from 0 to 1, and takes NaN for 0.
func saturate(share float32) float32 {
	if !(share > 0) {
		return 0
	}
	return min(share, 1)
}
