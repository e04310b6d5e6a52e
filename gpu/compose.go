package gpu

import (
	"fmt"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Part is a range of consecutive bindings in a bind group, with the WGSL that declares them. Each library has a
// function that returns its part, and [OwnPart] makes one for your own bindings.
type Part struct {
	// Shader returns the WGSL for wherever the part is placed. It may be nil.
	Shader func(wgsl.Slot) wgsl.Source
	// Layout has the bindings, numbered from 0 and in ascending order. See [LayoutEntries].
	Layout []wgpu.BindGroupLayoutEntry
}

// span is how many binding numbers the part takes. It may skip some.
func (p Part) span() uint32 {
	if len(p.Layout) == 0 {
		return 0
	}
	return p.Layout[len(p.Layout)-1].Binding + 1
}

// OwnPart returns a part for bindings that your own WGSL declares. If it is the first part, they are numbered from 0.
func OwnPart(stages wgpu.ShaderStage, entries ...wgpu.BindGroupLayoutEntry) Part {
	return Part{Layout: LayoutEntries(0, stages, entries...)}
}

// Named returns the part with WGSL that declares only its position, as the constants prefix_GROUP and prefix_BINDING.
func (p Part) Named(prefix string) Part {
	p.Shader = func(slot wgsl.Slot) wgsl.Source { return slot.Consts(prefix) }
	return p
}

// If returns the part without its WGSL if used is false. The bindings stay, so a shader's variants share one layout.
func (p Part) If(used bool) Part {
	if !used {
		p.Shader = nil
	}
	return p
}

// Parts share a bind group. Each one's bindings follow those of the one before.
type Parts []Part

// Shader joins the WGSL of all the parts, placed in a bind group, and the host's own.
func (parts Parts) Shader(group uint32, own ...wgsl.Source) wgsl.Source {
	var sources []wgsl.Source
	slot := wgsl.Slot{Group: group}
	for _, part := range parts {
		if part.Shader != nil {
			sources = append(sources, part.Shader(slot))
		}
		slot.Binding += part.span()
	}
	return wgsl.Join(append(sources, own...)...)
}

// Resources returns what a [Part] currently binds. The Entries methods of the libraries' objects have this type.
// The slice need only last until the next call.
type Resources func(firstBinding uint32) []wgpu.BindGroupEntry

// OwnEntries returns the resources of an [OwnPart], given in the same order. See [Bind]. Reuse the result while they
// stay the same.
func OwnEntries(entries ...wgpu.BindGroupEntry) Resources {
	own := slices.Clone(entries)
	return func(firstBinding uint32) []wgpu.BindGroupEntry {
		for i := range own {
			own[i].Binding = firstBinding + uint32(i)
		}
		return own
	}
}

// Composition is a bind group of several parts. It numbers their bindings alike in the shader, the layout and the group.
type Composition struct {
	Parts
	Label  string
	Layout *wgpu.BindGroupLayout

	device  *wgpu.Device
	err     error
	entries []wgpu.BindGroupEntry
	group   Group
}

// Compose creates the layout of a bind group that holds the parts in order.
func (s *Scope) Compose(label string, parts ...Part) *Composition {
	var entries []wgpu.BindGroupLayoutEntry
	var first uint32
	for _, part := range parts {
		for _, entry := range part.Layout {
			entry.Binding += first
			entries = append(entries, entry)
		}
		first += part.span()
	}
	c := &Composition{Parts: parts, Label: label, Layout: s.Layout(label, entries), device: s.device}
	c.err = s.err
	s.Adopt(onRelease(func() {
		c.group.Release()
		c.err, c.entries = ErrReleased, nil
	}))
	return c
}

type onRelease func()

func (f onRelease) Release() { f() }

// Bind returns the bind group of the resources, of which there is one for each part. Call it in each frame,
// after the libraries have recorded their passes: they replace buffers and textures as they grow. It makes
// a new group only if something differs from the last call.
func (c *Composition) Bind(resources ...Resources) (*wgpu.BindGroup, error) {
	entries, err := c.Entries(resources...)
	if err != nil {
		return nil, err
	}
	return c.group.Get(c.device, c.Label, c.Layout, entries)
}

// Entries returns what [Composition.Bind] would bind, for a host that keeps several groups of this layout,
// such as a [Group] for each camera. The slice is valid until the next call of either.
func (c *Composition) Entries(resources ...Resources) ([]wgpu.BindGroupEntry, error) {
	if c.err != nil {
		return nil, c.err
	}
	if len(resources) != len(c.Parts) {
		return nil, fmt.Errorf("gpu: %s has %d parts, but got resources for %d", c.Label, len(c.Parts), len(resources))
	}
	c.entries = c.entries[:0]
	var first uint32
	for i, part := range c.Parts {
		entries := resources[i](first)
		if len(entries) != len(part.Layout) {
			return nil, fmt.Errorf("gpu: part %d of %s has %d bindings, but got %d: give resources in the order of the parts",
				i+1, c.Label, len(part.Layout), len(entries))
		}
		c.entries, first = append(c.entries, entries...), first+part.span()
	}
	return c.entries, nil
}
