package frame

import (
	"cmp"
	"reflect"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/gpu"
)

// History is a texture that a view keeps from one frame to the next. No shader may both read and write
// one, so there are two, which trade places.
type History struct {
	Previous, Next gpu.Target
	// Valid says that Previous holds what the view's last frame wrote, and that this one follows on from it.
	Valid bool
}

// History returns one of the view's histories. A frame that does not ask for it drops it.
func (c *Context) History(v *View, description Texture) History {
	pair, valid := v.histories[description]
	if !valid {
		pair = &[2]*ownedTexture{}
		v.histories[description] = pair
	}
	for i := range pair {
		if pair[i] == nil {
			pair[i], valid = description.create(c.Device), false
		}
	}
	pair[0], pair[1] = pair[1], pair[0]
	pair[1].used = c.Number
	return History{pair[0].Target, pair[1].Target, valid && v.Age > 0}
}

// dropHistories frees those that a frame did not ask for.
func (v *View) dropHistories(number uint64) {
	for description, pair := range v.histories {
		if pair[1] != nil && pair[1].used == number {
			continue
		}
		for _, t := range pair {
			if t != nil {
				t.scope.Release()
			}
		}
		delete(v.histories, description)
	}
}

type kept[T any] struct {
	*footprint.Scope
	value *T
}

// Keep returns the view's own T, which create makes when it is first asked for. The scope goes with the view.
func Keep[T any](v *View, system footprint.System, create func(*gpu.Scope) *T) *T {
	key := reflect.TypeFor[T]()
	if found, ok := v.kept[key]; ok {
		return found.(*kept[T]).value
	}
	k := &kept[T]{Scope: footprint.NewScope(v.scope.Device(), system)}
	if err := cmp.Or(Try(func() { k.value = create(k.Scope.Scope) }), k.Err()); err != nil {
		k.Release()
		Check(err)
	}
	v.kept[key] = k
	return k.value
}
