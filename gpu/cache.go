package gpu

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// PipelineCache makes all scopes of a device share identical shader modules, bind group layouts and pipelines. Each is
// freed with the last scope that uses it, and keeps the label that it was first given.
type PipelineCache struct {
	device   *wgpu.Device
	byKey    map[cacheKey]*cached
	byObject map[releaser]*cached
	keeper   *Scope // during Keep
	compiled int
}

// caches holds the open one of each device: libraries make their own scopes, and are given only the device.
var caches sync.Map

type cacheKey [sha256.Size]byte

type cached struct {
	cache  *PipelineCache
	key    cacheKey
	object releaser
	parts  []*cached // that it was made of
	users  int
}

// NewPipelineCache returns an empty cache, which serves the device until it is released.
func NewPipelineCache(device *wgpu.Device) *PipelineCache {
	c := &PipelineCache{device: device, byKey: map[cacheKey]*cached{}, byObject: map[releaser]*cached{}}
	caches.Store(device, c)
	return c
}

// Release ends the sharing. Scopes keep what they have.
func (c *PipelineCache) Release() { caches.CompareAndDelete(c.device, c) }

// Compiled returns how many shader modules and pipelines have been made so far.
func (c *PipelineCache) Compiled() int { return c.compiled }

// Keep calls work, and adds to keeper a reference to every cached object that any scope requests meanwhile. Those
// objects then live at least until keeper is released.
func (c *PipelineCache) Keep(keeper *Scope, work func()) {
	defer func(outer *Scope) { c.keeper = outer }(c.keeper)
	c.keeper = keeper
	work()
}

// Release gives up one share.
func (e *cached) Release() {
	if e.users--; e.users > 0 {
		return
	}
	delete(e.cache.byKey, e.key)
	delete(e.cache.byObject, e.object)
	e.object.Release()
	for _, part := range e.parts {
		part.Release()
	}
}

func (e *cached) giveTo(s *Scope) {
	e.users++
	s.Adopt(e)
}

// recipe is all that tells a cached object from others of its type.
type recipe struct {
	text  string
	parts []releaser
}

func describe[D any](descriptor D) string {
	text, _ := json.Marshal(descriptor) // it has only numbers, names, and objects that show as empty
	return string(text)
}

func (r recipe) with(groups []*wgpu.BindGroupLayout) recipe {
	for _, group := range groups {
		r.parts = append(r.parts, group)
	}
	return r
}

// share returns the cache's object for a recipe. If there is none, build makes it, as the scope's last.
func share[T releaser](s *Scope, r recipe, build func() T) (object T) {
	found, _ := caches.Load(s.device)
	c, _ := found.(*PipelineCache)
	if c == nil || s.err != nil {
		return build()
	}
	hash, parts := sha256.New(), make([]*cached, len(r.parts))
	fmt.Fprintf(hash, "%T %s", object, r.text)
	for i, part := range r.parts {
		if parts[i] = c.byObject[part]; parts[i] == nil {
			return build() // of something that no scope made
		}
		hash.Write(parts[i].key[:])
	}
	key := cacheKey(hash.Sum(nil))
	e := c.byKey[key]
	if e == nil {
		if object = build(); s.err != nil {
			return object
		}
		s.owned = slices.Delete(s.owned, len(s.owned)-1, len(s.owned))
		e = c.add(key, object, parts)
	}
	if e.giveTo(s); c.keeper != nil && !slices.Contains(c.keeper.owned, releaser(e)) {
		e.giveTo(c.keeper)
	}
	return e.object.(T)
}

func (c *PipelineCache) add(key cacheKey, object releaser, parts []*cached) *cached {
	e := &cached{cache: c, key: key, object: object, parts: parts}
	c.byKey[key], c.byObject[object] = e, e
	for _, part := range parts {
		part.users++
	}
	if _, layout := object.(*wgpu.BindGroupLayout); !layout {
		c.compiled++
	}
	return e
}
