package frame

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// groupCache holds the bind groups of the last few frames.
type groupCache map[*wgpu.BindGroupLayout][]cachedGroup

type cachedGroup struct {
	group   *wgpu.BindGroup
	entries []wgpu.BindGroupEntry
	used    uint64 // the frame's number
}

// Bind returns a bind group of all the entries. It is made only if no recent frame asked for the same.
func (c *Context) Bind(label string, layout *wgpu.BindGroupLayout, entries ...[]wgpu.BindGroupEntry) *wgpu.BindGroup {
	cached := c.groups[layout]
	for i := range cached {
		if cached[i].holds(entries) {
			cached[i].used = c.Number
			return cached[i].group
		}
	}
	all := slices.Concat(entries...)
	group := Must(c.Device.TryCreateBindGroup(&wgpu.BindGroupDescriptor{Label: label, Layout: layout, Entries: all}))
	c.groups[layout] = append(cached, cachedGroup{group, all, c.Number})
	return group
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

func (g *cachedGroup) holds(entries [][]wgpu.BindGroupEntry) bool {
	rest := g.entries
	for _, part := range entries {
		if len(part) > len(rest) || !slices.Equal(part, rest[:len(part)]) {
			return false
		}
		rest = rest[len(part):]
	}
	return len(rest) == 0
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
