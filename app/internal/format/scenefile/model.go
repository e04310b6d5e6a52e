package scenefile

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

func (r *reader) readModel(t *table) {
	thing := &script.Thing{Layers: r.layers.join(t.get("layers"))}
	r.place(t, thing)
	thing.Model = r.files.model(t.need("file"))
	clip, effects, nodes, materials := t.get("animation"), t.get("effects"), t.get("nodes"), t.get("materials")
	lod, variant := t.get("lod"), t.get("variant")
	if thing.Model == nil {
		return
	}
	thing.Animation = animation(clip, thing.Model)
	if lod.present() {
		nodes.refuse("a model with lod is drawn as one node; choose its parts by materials")
		if thing.Animation.Clip != "" {
			lod.fail("these levels cannot be animated; set animation = false, or give the model levels with MSFT_lod")
		}
		thing.Model = r.withLevels(thing.Model, lod)
	}
	if variant.present() {
		names := map[string]string{}
		for _, v := range thing.Model.Variants {
			names[v.Name] = v.Name
		}
		thing.Variant, _ = lookUp(variant, "variant of this model", names)
	}
	if effects.present() || nodes.present() || materials.present() {
		thing.Model = r.dress(thing.Model, effects, nodes, materials)
	}
}

// animation reads a clip's name, a table, or whether the first clip plays.
func animation(v value, model *asset.Model) script.Animation {
	a, name := script.FirstClip(model), v
	switch {
	case v.isTable():
		t := v.table()
		defer t.end()
		name = t.get("name")
		a.Start = t.get("start").precise(anyNumber, 0)
		a.Speed = t.get("speed").precise(anyNumber, 1)
		a.Once = choice(t.get("repeat"), map[string]bool{"loop": false, "once": true}, false)
	case is[bool](v) && v.flag(true):
		return a
	case is[bool](v):
		return script.Animation{}
	}
	if name.present() {
		clips := map[string]string{}
		for _, clip := range model.Clips {
			clips[clip.Name], clips[asset.AllClips] = clip.Name, asset.AllClips
		}
		a.Clip, _ = lookUp(name, "animation of this model", clips)
	}
	return a
}
