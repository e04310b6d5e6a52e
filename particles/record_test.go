package particles

import (
	"testing"

	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestRecordsMatchWGSL(t *testing.T) {
	source := SimulationShader()
	wgsltest.SameLayout[state](t, source, "ParticlesState")
	wgsltest.SameLayout[page](t, source, "ParticlesPage")
	wgsltest.SameLayout[emitterRecord](t, source, "ParticlesEmitter")
	wgsltest.SameLayout[lookRecord](t, source, "ParticlesLook")
	wgsltest.SameLayout[kindRecord](t, source, "ParticlesKind")
	wgsltest.SameLayout[run](t, source, "Run")
	wgsltest.SameLayout[Collider](t, source, "Collider")
}
