package gpu

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// Group is a bind group whose resources may be replaced, as they are when a library's buffer grows.
// The zero value is ready to use.
type Group struct {
	group   *wgpu.BindGroup
	entries []wgpu.BindGroupEntry
}

// Get returns a bind group of all the entries. It makes a new one only if they differ from the
// last call's. The layout is the same in every call.
func (g *Group) Get(device *wgpu.Device, label string, layout *wgpu.BindGroupLayout, entries ...[]wgpu.BindGroupEntry) (*wgpu.BindGroup, error) {
	if g.Holds(entries...) {
		return g.group, nil
	}
	g.Release()
	g.entries = slices.Concat(entries...)
	awaitFinishing()
	var err error
	g.group, err = device.TryCreateBindGroup(&wgpu.BindGroupDescriptor{Label: label, Layout: layout, Entries: g.entries})
	return g.group, err
}

// Holds reports whether it has a bind group of just these entries.
func (g *Group) Holds(entries ...[]wgpu.BindGroupEntry) bool {
	rest := g.entries
	for _, part := range entries {
		if len(part) > len(rest) || !slices.Equal(part, rest[:len(part)]) {
			return false
		}
		rest = rest[len(part):]
	}
	return len(rest) == 0 && g.group != nil
}

// Release drops the bind group.
func (g *Group) Release() {
	g.group.Release()
	*g = Group{}
}
