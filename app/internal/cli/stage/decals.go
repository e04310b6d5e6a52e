package stage

import (
	"slices"

	"github.com/sconce3d/sconce/app/engine"
)

func (p *Player) playDecals(c cue) {
	for i := range p.projectors {
		m := &p.projectors[i]
		now := m.At(c.seconds)
		command := engine.Projector{ID: engine.ID(1 + i), Transform: now.Transform, Teleport: c.cut || now.Segment != m.segment, Projector: *m.Projector}
		command.Fade, command.Source.Color, m.segment = now.Fade, now.Color, now.Segment
		c.tick.Projector(command)
	}
	for _, effect := range p.scene.Script.PostEffects {
		if effect.Cameras == nil {
			c.tick.PostEffect(effect.PostEffect)
			continue
		}
		for i, view := range p.scene.views {
			if i == p.scene.main {
				view.From, _ = p.scene.mainCamera(c.Options) // Check has passed
			}
			if effect.View = viewID(i); slices.Contains(effect.Cameras, view.From.Lens.Name) {
				c.tick.PostEffect(effect.PostEffect)
			}
		}
	}
}
