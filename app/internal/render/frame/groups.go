package frame

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// groupCache holds the bind groups of the last few frames.
type groupCache map[*wgpu.BindGroupLayout][]cachedGroup

type cachedGroup struct {
	group gpu.Group
	used  uint64 // the frame's number
}

// Bind returns a bind group of all the entries. It is made only if no recent frame asked for the same.
func (c *Context) Bind(label string, layout *wgpu.BindGroupLayout, entries ...[]wgpu.BindGroupEntry) *wgpu.BindGroup {
	cached := c.groups[layout]
	i := 0
	for i < len(cached) && !cached[i].group.Holds(entries...) {
		i++
	}
	if i == len(cached) {
		cached = append(cached, cachedGroup{})
		c.groups[layout] = cached
	}
	cached[i].used = c.Number
	return Must(cached[i].group.Get(c.Device, label, layout, entries...))
}

// Compose is [Context.Bind] for a group of several parts, with the resources of each.
func (c *Context) Compose(group *gpu.Composition, resources ...gpu.Resources) *wgpu.BindGroup {
	return c.Bind(group.Label, group.Layout, Must(group.Entries(resources...)))
}

// Views returns the entries of some textures, from binding 0 on.
func Views(textures ...gpu.Target) []wgpu.BindGroupEntry {
	entries := make([]wgpu.BindGroupEntry, len(textures))
	for i, texture := range textures {
		entries[i] = wgpu.BindGroupEntry{Binding: uint32(i), TextureView: texture.View}
	}
	return entries
}

// dropIdle also lets go of the buffers and textures that the groups kept alive.
func (cache groupCache) dropIdle(now uint64) {
	for layout, cached := range cache {
		cache[layout] = slices.DeleteFunc(cached, func(g cachedGroup) bool {
			idle := now-g.used >= idleFramesKept
			if idle {
				g.group.Release()
			}
			return idle
		})
	}
}
