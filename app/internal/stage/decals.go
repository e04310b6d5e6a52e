package stage

import "github.com/sconce3d/sconce/app/engine"

func (p *Player) playDecals(c cue) {
	for i := range p.projectors {
		m := &p.projectors[i]
		now := m.At(c.seconds)
		command := engine.Projector{ID: engine.ID(1 + i), Transform: now.Transform, Teleport: c.cut || now.Take != m.take, Projector: *m.Projector}
		command.Fade, command.Source.Color, m.take = now.Fade, now.Color, now.Take
		c.tick.Projector(command)
	}
	for _, effect := range p.scene.Script.PostEffects {
		c.tick.PostEffect(effect)
	}
}
