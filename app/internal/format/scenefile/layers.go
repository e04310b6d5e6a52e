package scenefile

import (
	"fmt"
	"maps"
	"math/bits"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/schema"
)

// defaultLayer holds what names no layers.
const (
	defaultLayer = "default"
	defaultMask  = 1
)

// layers gives each layer's name a bit. A layer exists once an object is in it, or a projector writes to it.
type layers struct {
	masks             map[string]uint32
	assign            func(name string) uint32 // as [Config.Layer]
	occupied, written uint32
	// listeners are the keys that name effects' layers, present or not. Materials are read before any layer exists.
	listeners []value
}

func (l *layers) mask(name value) uint32 {
	text := name.among(schema.Layers).text()
	switch {
	case l.masks[text] != 0:
	case l.assign != nil:
		l.masks[text] = l.assign(text)
	case len(l.masks) < limits.Layers:
		l.masks[text] = 1 << len(l.masks)
	}
	if l.masks[text] == 0 {
		name.fail("the scene has more than the limit of %d layers", limits.Layers)
	}
	return l.masks[text]
}

// name reads a list of layers that may be new.
func (l *layers) name(v value) (mask uint32) {
	for _, item := range layerNames(v) {
		mask |= l.mask(item)
	}
	return mask
}

// declare reads the layers that a game, or another file, puts objects in or writes to.
func (l *layers) declare(v value) { l.written |= l.join(v) }

// join reads the layers that an object is in.
func (l *layers) join(v value) uint32 {
	mask := l.name(v)
	l.occupied |= mask
	return mask
}

// choose reads some of the layers that objects are in.
func (l *layers) choose(v value) (mask uint32) {
	for _, item := range layerNames(v) {
		mask |= l.among(l.occupied, item)
	}
	return mask
}

func (l *layers) among(some uint32, name value) uint32 {
	if mask := l.masks[name.among(schema.Layers).text()]; mask&some != 0 {
		return mask
	}
	known := maps.Clone(l.masks)
	maps.DeleteFunc(known, func(_ string, mask uint32) bool { return mask&some == 0 })
	mask, _ := lookUp(name, "layer", known)
	return mask
}

// listen reads the number of an effect's layer, which checkListeners looks at later.
func (l *layers) listen(name value) int {
	name.among(schema.Layers).noting(func(f *schema.Field) { f.Word = defaultLayer })
	if l.listeners = append(l.listeners, name); !name.Present() {
		return 0
	}
	return bits.TrailingZeros32(l.mask(name))
}

func (l *layers) checkListeners(warn func(string)) {
	var warned uint32
	for _, name := range l.listeners {
		text, mask := defaultLayer, uint32(defaultMask)
		if name.Present() {
			text, mask = name.text(), l.among(l.occupied|l.written, name)
		}
		if mask&^(l.written|warned) != 0 && name.doc.fault == nil {
			warned |= mask
			warn(fmt.Sprintf("%s: no projector writes to the layer %.60q", name.where(), text))
		}
	}
}

func layerNames(v value) []value {
	names := v.starting("%s").among(schema.Layers).list(`a list of names, such as ["default"]`)
	if len(names) == 0 {
		v.wrong("at least one layer")
	}
	return names
}
