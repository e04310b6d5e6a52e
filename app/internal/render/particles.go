package render

import (
	"image"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/particles"
)

// ParticleLook is what an emitter's names stand for: a model of one part, or a billboard's picture, or neither.
type ParticleLook struct {
	Model *asset.Model
	Image *image.NRGBA
}

type particleSystem struct {
	source *particles.System
	looks  []ParticleLook
}

// AddParticles takes a valid system, with a look for each emitter, in place of any of the same GUID.
func (r *Renderer) AddParticles(system *particles.System, looks []ParticleLook) error {
	r.systems[system.GUID] = &particleSystem{system, looks}
	return nil
}

// RemoveParticles frees a system, if there is one.
func (r *Renderer) RemoveParticles(guid particles.GUID) { delete(r.systems, guid) }
