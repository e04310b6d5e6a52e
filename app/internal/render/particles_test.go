package render_test

import (
	"runtime"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/particle"
	"github.com/sconce3d/sconce/particles"
)

// Each round replaces the system, with new assets, while some effects go on and others come and go.
func TestParticlesLeaveNothingBehind(t *testing.T) {
	r, guid := renderer(t), particles.GUID{1}
	frame := headOn(8).shine(asset.Light{Kind: asset.Point, Color: white, Intensity: 1}, asset.At(0, 0, 3))
	var meshes []weak.Pointer[asset.Mesh]
	var materials []weak.Pointer[asset.Material]
	var sizes []uint64
	for round := range 12 {
		mesh, material := asset.Cube(), matte(white)
		meshes, materials = append(meshes, weak.Make(mesh)), append(materials, weak.Make(material))
		system := &particles.System{GUID: guid, Emitters: []particles.Emitter{
			{Rate: 300, Mesh: "cube", Shadows: true, Collision: particles.Collision{Depth: true}}, {Rate: 100, Shadows: true},
		}}
		require.NoError(t, r.Particles().Add(system, []particle.Look{{Model: modelOf(mesh, material)}, {}}))
		for step := range 3 {
			frame.ParticleEffects, frame.ParticleLayers = nil, nil
			for id := range uint64(3) {
				now := float64(1 + 3*round + step)
				frame.ParticleEffects = append(frame.ParticleEffects, particles.Effect{System: guid, ID: id + uint64(now), Time: now, SpawnTime: now})
				frame.ParticleLayers = append(frame.ParticleLayers, 1<<id)
			}
			require.NoError(t, r.Render(frame))
		}
		r.Wait()
		assert.InDelta(t, 1200, r.Counters().ParticlesAlive, 6)
		sizes = append(sizes, uint64(r.Memory()["geometry"]+r.Memory()["particles"]))
	}
	assert.Equal(t, sizes[1], sizes[11])

	r.Particles().Remove(guid)
	frame.ParticleEffects, frame.ParticleLayers = nil, nil
	require.NoError(t, r.Render(frame))
	require.NoError(t, r.Render(frame))
	assert.Zero(t, r.Counters().ParticlesAlive)
	assert.Zero(t, r.Counters().ShadowTilesDrawn)
	assert.True(t, r.Particles().Empty())
	assert.Equal(t, len(frame.Draws), r.World.Len())
	runtime.GC()
	for i := range meshes {
		assert.Nil(t, meshes[i].Value(), "mesh %d", i)
		assert.Nil(t, materials[i].Value(), "material %d", i)
	}
}
