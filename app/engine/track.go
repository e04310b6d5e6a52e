package engine

import (
	"fmt"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

// tracker follows one kind of command from tick to tick. It runs on the game's side, which sees
// every tick: the renderer may skip the one in which something jumped.
type tracker struct {
	named, nameless shared.Roster[ID, life] // the nameless go by their order
	namelessCount   ID
	lastKey         command.ID
}

type life struct {
	key        command.ID
	since, cut uint64
	parent     command.ID
	index      int32 // in this tick's list
}

type link struct {
	kind       string
	id, parent ID
	teleport   bool
}

// track appends a command to its list.
func track[T any](t *Tick, kind *tracker, list []placed[T], l link, transform *asset.Transform, what T) []placed[T] {
	parent := life{index: -1}
	if l.parent != 0 {
		found := t.draws.named.Present(l.parent)
		if found == nil {
			t.fail(fmt.Errorf("%s %d: its parent, %d, must be drawn before it", l.kind, l.id, l.parent))
			return list
		}
		parent = *found
	}
	self := kind.attend(l.id)
	if self == nil {
		t.fail(fmt.Errorf("two %ss have the id %d", l.kind, l.id))
		return list
	}
	if self.key == 0 {
		kind.lastKey++
		self.key, self.since = kind.lastKey, t.Index
	}
	if l.teleport || self.parent != parent.key {
		self.cut = t.Index
	}
	if self.cut = max(self.cut, parent.since); l.id == 0 {
		self.since = t.Index
	}
	self.since, self.parent, self.index = max(self.since, self.cut), parent.key, int32(len(list))
	list = reuse.Resized(list, len(list)+1)
	added := &list[len(list)-1]
	added.key, added.since, added.cut, added.parent = self.key, self.since, self.cut, parent.index
	added.what = what
	if added.transform = *transform; transform.Rotation.W == 0 {
		added.transform = transform.WithDefaults()
	}
	return list
}

func (k *tracker) attend(id ID) *life {
	if id != 0 {
		return k.named.Attend(id)
	}
	k.namelessCount++
	return k.nameless.Attend(k.namelessCount)
}

func (k *tracker) endTick() {
	k.named.EndRound(func(*life) {})
	k.nameless.EndRound(func(*life) {})
	k.namelessCount = 0
}
