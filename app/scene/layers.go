package scene

import (
	"fmt"
	"sync"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/limits"
)

// Layer returns the layer that scene files call name, and reserves one if no file has used that name yet. Get your
// game's own layers here too, so that they do not clash. "default" is always the first layer.
func (w *World) Layer(name string) engine.Layers {
	if name == "default" {
		return 1
	}
	mask := w.layers.hold(name)
	if mask == 0 {
		w.fault = fmt.Errorf("layer %q: the game and its scenes have more than the limit of %d layers", name, limits.Layers)
	}
	return engine.Layers(mask)
}

// layerTable gives each name a bit for as long as anyone holds it. Scenes ask while they are being read.
type layerTable struct {
	mutex sync.Mutex
	bits  [limits.Layers]struct {
		name    string
		holders int
	}
}

// hold returns 0 if no bit is left.
func (l *layerTable) hold(name string) (mask uint32) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	found := 0
	for i := len(l.bits) - 1; i > 0; i-- {
		if l.bits[i].holders == 0 {
			found = i
		} else if l.bits[i].name == name {
			found = i
			break
		}
	}
	if found == 0 {
		return 0
	}
	l.bits[found].name = name
	l.bits[found].holders++
	return 1 << found
}

func (l *layerTable) release(mask uint32) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for i := range l.bits {
		l.bits[i].holders -= int(mask >> i & 1)
	}
}
