package scenefile

import "github.com/sconce3d/sconce/app/internal/format/script"

func (r *reader) readModel(t *table) {
	thing := &script.Thing{Layers: r.layers.join(t.get("layers"))}
	r.place(t, thing)
	readTint(t, thing)
	thing.Model = r.files.model(t.need("file"))
	clip, effects, nodes, materials := t.get("animation"), t.get("effects"), t.get("nodes"), t.get("materials")
	lod, variant := t.get("lod").starting("{ below = 0.1 }"), t.get("variant")
	if thing.Model == nil {
		return
	}
	thing.Animation = animation(clip, thing.Model)
	if lod.Present() {
		nodes.refuse("a model with lod is drawn as one node; choose its parts by materials")
		if thing.Animation.Poses() {
			lod.fail("these levels cannot be animated; set animation = false, or give the model levels with MSFT_lod")
		}
		thing.Model = r.withLevels(thing.Model, lod)
	}
	if variant.Present() || variant.field != nil {
		names := map[string]string{}
		for _, v := range thing.Model.Variants {
			names[v.Name] = v.Name
		}
		thing.Variant, _ = lookUp(variant, "variant of this model", names)
	}
	if effects.Present() || nodes.Present() || materials.Present() || t.field != nil {
		dressed := r.dress(thing.Model, effects, nodes, materials)
		if effects.Present() || nodes.Present() || materials.Present() {
			thing.Model = dressed
		}
	}
}
