package stage

import "github.com/sconce3d/sconce/app/engine"

func (p *Player) playFog(c cue) {
	c.tick.Fog = p.scene.Script.Fog.At(c.seconds)
	for i := range p.fogVolumes {
		m := &p.fogVolumes[i]
		now := m.At(c.seconds)
		command := engine.FogVolume{ID: engine.ID(1 + i), Transform: now.Transform, Teleport: c.cut || now.Segment != m.segment, FogVolume: m.FogVolume.FogVolume}
		for axis, side := range m.FogVolume.Size {
			command.Transform.Scale[axis] *= side / 2
		}
		command.Density, command.Color, m.segment = now.Density, now.Color.Vec3(), now.Segment
		c.tick.FogVolume(command)
	}
}
