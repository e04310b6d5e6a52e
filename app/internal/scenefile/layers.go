package scenefile

import "github.com/sconce3d/sconce/app/internal/limits"

// defaultLayer holds what names no layers.
const defaultLayer = "default"

// joinLayers reads the layers that a thing is in. A layer exists once something is in it.
func (r *reader) joinLayers(v value) (mask uint32) {
	for _, item := range layerNames(v) {
		name := item.text()
		if r.layers[name] == 0 && len(r.layers) == limits.Layers {
			item.fail("the scene has more than the limit of %d layers", limits.Layers)
		} else if r.layers[name] == 0 {
			r.layers[name] = 1 << len(r.layers)
		}
		mask |= r.layers[name]
	}
	return mask
}

// chooseLayers reads some of the layers that exist.
func (r *reader) chooseLayers(v value) (mask uint32) {
	for _, item := range layerNames(v) {
		bit, _ := lookUp(item, "layer", r.layers)
		mask |= bit
	}
	return mask
}

func layerNames(v value) []value {
	names := v.list(`a list of names, such as ["default"]`)
	if len(names) == 0 {
		v.wrong("at least one layer")
	}
	return names
}
