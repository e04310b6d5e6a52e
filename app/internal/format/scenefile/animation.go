package scenefile

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// animation reads a clip's name, a table, or whether the first clip plays.
func animation(v value, model *asset.Model) script.Animation {
	a, r := script.FirstClip(model), rigged{model}
	if !v.isTable() {
		describeChoice(v, r.clips())
	}
	// An editor offers false among the clips' names.
	v.expanding("name").noting(func(f *schema.Field) { f.Word, f.Choices = a.Clip, append(f.Choices, "false") })
	switch {
	case v.isTable():
		return r.animation(v.table())
	case is[bool](v) && !v.flag(true):
		return script.Animation{}
	case v.Present() && !is[bool](v):
		a.Clip = r.clip(v)
	}
	return a
}

// rigged reads the keys that name a model's clips and nodes.
type rigged struct{ *asset.Model }

func (r rigged) animation(t *table) script.Animation {
	defer t.end()
	usual := timing(t, asset.Weighted{Speed: 1, Weight: 1})
	a := script.Animation{Clip: script.FirstClip(r.Model).Clip, Start: usual.Seconds, Speed: usual.Speed, Once: usual.Once}
	var mix asset.Mix
	name, blend := t.get("name"), t.get("blend")
	describeChoice(name, r.clips())
	if clips := r.blend(t, usual); blend.Present() {
		a.Clip, mix.Layers = "", []asset.Layer{{Clips: clips}}
	} else if name.Present() {
		a.Clip = r.clip(name)
	}
	for layer := range startingFrom(t.get("layers"), "{ name = %s }", r.clips()).tables() {
		mix.Layers = append(mix.Layers, r.layer(layer, usual))
	}
	mix.Morphs = r.morphs(t.get("morphs"))
	for turn := range startingFrom(t.get("turns"), "{ node = %s, rotation = [0, 0, 0] }", r.nodes()).tables() {
		mix.Overrides = append(mix.Overrides, asset.Override{Node: r.node(turn.need("node")), Turn: script.Euler(turn.need("rotation").vector())})
	}
	mix.Root.Node = r.node(t.get("root"))
	if len(mix.Layers)+len(mix.Morphs)+len(mix.Overrides) > 0 || mix.Root.Node != "" {
		a.Mix = &mix
	}
	return a
}

// timing reads the keys that clips take from the table around them, unless they have their own.
func timing(t *table, usual asset.Weighted) asset.Weighted {
	usual.Seconds, usual.Speed = t.get("start").precise(anyNumber, usual.Seconds), t.get("speed").precise(anyNumber, usual.Speed)
	usual.Once = choice(t.get("repeat"), map[string]bool{"loop": false, "once": true}, usual.Once)
	return usual
}

func (r rigged) layer(t *table, usual asset.Weighted) asset.Layer {
	usual = timing(t, usual)
	layer := asset.Layer{Clips: r.blend(t, usual), Mask: r.mask(t.get("mask")), Additive: t.get("additive").flag(false)}
	if !t.peek("blend").Present() {
		usual.Clip = r.clip(t.need("name"))
		layer.Clips = []asset.Weighted{usual}
	}
	within, total := share, float32(0)
	if layer.Additive {
		within = notNegative
	}
	for _, clip := range layer.Clips {
		total += clip.Weight
	}
	weight := t.get("weight").number(within, 1)
	if !layer.Additive {
		weight /= max(total, 1)
	}
	for i := range layer.Clips {
		layer.Clips[i].Weight *= weight
	}
	return layer
}

// blend reads a table's blend, if it has one.
func (r rigged) blend(t *table, usual asset.Weighted) (clips []asset.Weighted) {
	blend, sync := startingFrom(t.get("blend"), "{ name = %s }", r.clips()), t.get("sync")
	if !blend.Present() {
		sync.refuse("sync keeps the clips of a blend in step, and there is no blend")
		return nil
	}
	t.get("name").refuse("give either a name or a blend")
	for item := range blend.tables() {
		clip := timing(item, usual)
		clip.Clip, clip.Weight = r.clip(item.need("name")), item.get("weight").number(notNegative, 1)
		clips = append(clips, clip)
	}
	if sync.flag(false) {
		r.synchronise(clips)
	}
	return clips
}

// synchronise stretches clips to the weighted mean of their durations.
func (r rigged) synchronise(clips []asset.Weighted) {
	poser := asset.NewPoser(r.Model)
	var total, sum float64
	for _, clip := range clips {
		total, sum = total+float64(clip.Weight), sum+float64(clip.Weight)*poser.Duration(clip.Clip)
	}
	for i := 0; i < len(clips) && sum > 0; i++ {
		stretch := poser.Duration(clips[i].Clip) * total / sum
		clips[i].Seconds, clips[i].Speed = clips[i].Seconds*stretch, clips[i].Speed*stretch
	}
}

// mask reads a list of nodes, each a name or a table.
func (r rigged) mask(v value) (mask []asset.Branch) {
	for _, item := range startingFrom(v, "%s", r.nodes()).list("a list of nodes") {
		if item.expanding("node"); !item.isTable() {
			mask = append(mask, asset.Branch{Node: r.node(item), Weight: 1})
			continue
		}
		t := item.table()
		mask = append(mask, asset.Branch{Node: r.node(t.need("node")), Weight: t.get("weight").number(share, 1)})
		t.end()
	}
	return mask
}

func (r rigged) morphs(v value) (morphs []asset.MorphWeight) {
	for t := range startingFrom(v, "{ node = %s, weights = [] }", r.nodes()).tables() {
		name, list := r.node(t.need("node")), t.need("weights").starting("0")
		weights := list.list("a list of weights")
		if node := r.FindNode(name); node >= 0 && len(weights) > len(r.Nodes[node].Weights) {
			list.fail("there are %d weights, but the node has %d morphs", len(weights), len(r.Nodes[node].Weights))
		}
		for i, weight := range weights {
			morphs = append(morphs, asset.MorphWeight{Node: name, Morph: i, Weight: weight.number(anyNumber, 0)})
		}
	}
	return morphs
}

func (r rigged) clip(v value) string {
	name, _ := lookUp(v, "animation of this model", r.clips())
	return name
}

func (r rigged) clips() map[string]string {
	clips := map[string]string{}
	for _, clip := range r.Clips {
		clips[clip.Name], clips[asset.AllClips] = clip.Name, asset.AllClips
	}
	return clips
}

func (r rigged) node(v value) string {
	name, _ := lookUp(v, "node of this model", r.nodes())
	return name
}

func (r rigged) nodes() map[string]string {
	nodes := map[string]string{}
	for i := range r.Nodes {
		if name := r.Nodes[i].Name; name != "" {
			nodes[name] = name
		}
	}
	return nodes
}
