package stage

import "github.com/sconce3d/sconce/app/engine"

func (p *Player) playDecals(c cue) {
	for i := range p.projectors {
		m := &p.projectors[i]
		now := m.At(c.seconds)
		command := engine.Projector{ID: engine.ID(1 + i), Transform: now.Transform, Teleport: c.cut || now.Segment != m.segment, Projector: *m.Projector}
		command.Fade, command.Source.Color, m.segment = now.Fade, now.Color, now.Segment
		c.tick.Projector(command)
	}
	for _, effect := range p.scene.Script.PostEffects {
		c.tick.PostEffect(effect)
	}
}
