package asset

// Changes lists what a pose has changed, other than transforms, morph weights and cameras.
type Changes struct {
	// Visible has the nodes that have appeared or vanished, and Lights those whose light has changed.
	Visible, Lights []int
	// Materials are the model's, not the poser's copies.
	Materials []*Material
}

// Changes returns those of the last [Poser.Set], in lists that are valid until the next.
func (p *Poser) Changes() Changes {
	if p.tracks == nil {
		return Changes{}
	}
	return p.tracks.changes
}

// Visible reports whether neither a node nor any above it is hidden.
func (p *Poser) Visible(node int) bool { return p.hidden == nil || !p.hidden[node] }

// Light returns a node's light, or nil. Later poses update it in place. Do not change it.
func (p *Poser) Light(node int) *Light {
	atRest := p.rig.model.Nodes[node].Light
	if s := p.tracks.subject(subjectKey{node: node}); s != nil && atRest != nil {
		return &s.light
	}
	return atRest
}

// Camera returns a node's camera, or nil. If the pose makes the camera invalid, it returns the camera at rest.
// Do not change it.
func (p *Poser) Camera(node int) *Camera {
	if s := p.tracks.subject(subjectKey{node: node}); s != nil && s.camera.Validate() == nil {
		return &s.camera
	}
	return p.rig.model.Nodes[node].Camera
}

// Material returns m if it is not animated, or else a posed copy, which later poses update in place.
// Do not change it.
func (p *Poser) Material(m *Material) *Material {
	if s := p.tracks.subject(subjectKey{m, none}); s != nil {
		return s.material
	}
	return m
}

// inheritVisibility hides all that is below a hidden node, and lists the nodes that this changes.
func (p *Poser) inheritVisibility(changed []int) []int {
	for i := range p.hidden {
		node := &p.rig.model.Nodes[i]
		hidden := node.Hidden
		if s := p.tracks.subject(subjectKey{node: i}); s != nil {
			hidden = s.visible < 0.5
		}
		if hidden = hidden || node.Parent != NoParent && p.hidden[node.Parent]; hidden != p.hidden[i] {
			p.hidden[i], changed = hidden, append(changed, i)
		}
	}
	return changed
}
