package editor

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/session"
)

// choose selects tables by their labels.
func (r *rig) choose(labels ...string) {
	var refs []session.Ref
	for _, label := range labels {
		for _, entry := range r.Entries() {
			if entry.Label == label {
				refs = append(refs, entry.Ref)
			}
		}
	}
	assert.Len(r.t, refs, len(labels))
	r.Select(refs...)
	r.ticks(2)
}

func TestAChangeReachesAllThatAreSelectedAndHaveTheKey(t *testing.T) {
	r := sceneRig(t, `material.stone.color = "#808080"
shape = [
  { name = "a", type = "box", position = [1, 2, 3], size = 2 },
  { name = "b", type = "plane", material = "stone", look_at = [1, 0, 0] },
  { name = "c", type = "box", size = [1, 2, 3], material.roughness = 0.25 },
]
light = [{ name = "d", type = "spot", outer_angle = 30 }, { name = "e", type = "spot", inner_angle = 5 }]
`)
	first := r.text()
	r.choose("d", "a", "b", "c")
	r.fill("scene.toml:shape.2.position.1", "5")
	r.fill("scene.toml:shape.2.rotation.0", "10")
	r.fill("scene.toml:shape.2.size.2", "4")
	r.fill("scene.toml:shape.2.material.roughness.0", "0.25") // as it is already
	r.fill("scene.toml:shape.2.layers", "props")
	r.choose("a", "d", "e")
	r.click("scene.toml:light.1.type", "point")
	r.ticks(2)
	r.requireSound()
	assert.Equal(t, `version = 1
material.stone.color = "#808080"
shape = [
  { name = "a", type = "box", position = [1, 5, 3], size = [2, 2, 4], rotation = [10, 0, 0], material.roughness = 0.25, layers = ["props"] },
  { name = "b", type = "plane", material = "stone", look_at = [1, 0, 0], position = [0, 5, 0], layers = ["props"] },
  { name = "c", type = "box", size = [1, 2, 4], material.roughness = 0.25, position = [0, 5, 0], rotation = [10, 0, 0], layers = ["props"] },
]
light = [{ name = "d", type = "point", position = [0, 5, 0], rotation = [10, 0, 0] }, { name = "e", type = "point" }]
`, r.text())
	for range 6 {
		r.keys(engine.KeyControl, 'Z')
	}
	assert.Equal(t, first, r.text())

	r.choose("a", "c", "b")
	r.click("scene.toml:shape.1.material name", "stone")
	r.click("Add##scene.toml:shape.1.effects", "cutout")
	for _, shape := range r.Scene.Find("shape").Children() {
		assert.Equal(t, []string{"stone", "cutout"}, []string{shape.Find("material").Text(), shape.Find("effects", "0", "shader").Text()})
	}
}

func TestShortcutsFollowTheLayout(t *testing.T) {
	r := sceneRig(t, room)
	first := r.text()
	control := func(place engine.Key, prints string) {
		r.Input.Press(engine.KeyControl)
		r.Input.Strike(place, prints)
		r.Input.Release(place)
		r.Input.Release(engine.KeyControl)
		r.ticks(2)
	}
	r.click("wall")
	r.keys(engine.KeyDelete)
	control('Y', "z")
	assert.Equal(t, first, r.text())
	control('Z', "y")
	assert.NotEqual(t, first, r.text())

	r.click("lamp", "name")
	r.keys(engine.KeyEnd)
	control('Q', "a")
	r.enter("torch")
	assert.Equal(t, "torch", r.Entry(r.Current()).Name)
}

func TestTheSelectionStaysWithItsThingThroughAnUndo(t *testing.T) {
	r := sceneRig(t, "group = [{ name = 'a' }, { name = 'b' }]")
	r.choose("a")
	r.keys(engine.KeyDelete)
	r.choose("b")
	r.keys(engine.KeyControl, 'Z')
	assert.Equal(t, "b", r.Entry(r.Current()).Name)
}
