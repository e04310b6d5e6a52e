package editor

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
)

const tangle = `sky.color = [1, 1, 1]
material.ice.roughness = 0.1
material.screen.emissive_map = { view = "feed" }
include = [{ file = "gate.toml" }, { name = "door", file = "gate.toml" }]
group = [{ name = "bell", parent = "hinge" }, { name = "knob", parent = "door/hinge" }]
shape = [{ name = "monitor", type = "quad", material = "screen", layers = ["seen", "lone"], effects = [{ shader = "cutout", layer = "holes" }] }]
projector = [{ layers = ["holes"], reaches = ["seen"] }, { layers = ["lone"] }]
particles = [{ file = "shards.toml" }]
camera = [{ name = "side" }, { fov = 20 }]
view = [{ name = "feed", camera = "side", resolution = [8, 8] }, { camera = "1" }, { camera = "peep" }]
post_effect = [{ shader = "invert", everywhere = true, cameras = ["side"] }]
`

func tangleRig(t *testing.T) *rig {
	r := sceneRig(t, tangle, "gate.toml", "version = 1\ngroup = [{ name = 'hinge' }]\ncamera = [{ name = 'peep' }]",
		"shards.toml", "version = 1\nguid = '3b8f1d52-7c0e-4a69-b1d4-5e2a90c7f613'\n[[emitter]]\nrate = 5\nmesh = 'box'\nmaterial = 'ice'\n")
	r.requireSound()
	return r
}

func TestTheSceneLoadsWhateverIsDeletedRenamedOrDuplicated(t *testing.T) {
	r := tangleRig(t)
	first := r.text()
	for _, entry := range r.Entries() {
		for _, edit := range []func(){r.Delete, func() { r.Paste(r.Copy()) }, func() {
			if entry.Named() && (entry.Table != "view" || entry.Name != "") {
				r.Rename(entry.Ref, "other")
			}
		}} {
			r.Select(entry.Ref)
			edit()
			r.ticks(2)
			r.requireSound()
			r.Doc.Undo()
			r.ticks(1)
			require.Equal(t, first, r.text())
			require.Empty(t, r.Doc.Unsaved())
		}
	}
}

func TestNamesKeepTheirMeaning(t *testing.T) {
	r := tangleRig(t)
	r.choose("side")
	r.keys(engine.KeyDelete)
	assert.Equal(t, "0", r.Scene.Find("view", "0", "camera").Text())
	r.choose("door")
	r.keys(engine.KeyControl, 'D')
	r.requireSound()
	assert.Equal(t, "door 2/hinge", r.Instance().Find("knob 2").Parent().Name())
	r.choose("Sky")
	r.keys(engine.KeyControl, 'X')
	r.keys(engine.KeyControl, 'V')
	assert.Equal(t, []float64{1, 1, 1}, r.numbers("sky", "color"))
}

func TestTheKeysOfPlacedParticlesGoToTheScene(t *testing.T) {
	r := tangleRig(t)
	r.choose("shards")
	r.fill("scene.toml:particles.0.start.0", "-2")
	assert.Equal(t, []float64{-2}, r.numbers("particles", "0", "start"))
}
