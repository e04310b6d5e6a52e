package gpuscene

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/rays"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/shgpu"
)

// cutting gives a tracer a hook, while effects cut holes in any material.
type cutting struct {
	version, decals uint64              // of the cuts and of the decal library's shader
	programs        []*material.Program // that the hook was made for
	expected        []*material.Program // which come first among those
	table           *wgpu.Buffer
}

func (k *cutting) update(c *frame.Context, tracer *shgpu.Tracer, cuts *rays.Cuts, expected []*material.Program, decals *decalfxgpu.Decals) {
	stale := len(k.programs) > 0 && k.decals != decals.ShaderGeneration() || !slices.Equal(k.expected, expected)
	if k.version == cuts.Version() && !stale {
		return
	}
	// A hook that has all the programs is kept, since a new one has every pass that traces compiled again.
	others := slices.DeleteFunc(cuts.Programs(), func(p *material.Program) bool { return slices.Contains(expected, p) })
	programs := slices.Concat(expected, others)
	if len(programs) == 0 && len(k.programs) > 0 {
		frame.Check(tracer.SetHook(nil))
		k.programs = nil
	} else if stale || slices.ContainsFunc(programs, func(p *material.Program) bool { return !slices.Contains(k.programs, p) }) {
		// An effect that is valid only in a fragment shader has no holes for rays.
		working := slices.Clone(programs)
		if tracer.SetHook(k.hook(decals, working)) != nil {
			for i, program := range working {
				if tracer.SetHook(k.hook(decals, []*material.Program{program})) != nil {
					working[i] = nil
				}
			}
			frame.Check(tracer.SetHook(k.hook(decals, working)))
		}
		k.programs, k.decals = programs, decals.ShaderGeneration()
	}
	k.Release()
	if len(k.programs) > 0 {
		table := cuts.Table(k.programs)
		k.table = frame.Must(c.Device.TryCreateBuffer(&wgpu.BufferDescriptor{Label: "cuts", Size: uint64(len(table)), Usage: wgpu.BufferUsageStorage | wgpu.BufferUsageCopyDst}))
		c.Write(k.table, 0, table)
	}
	k.version, k.expected = cuts.Version(), expected
}

func (k *cutting) hook(decals *decalfxgpu.Decals, programs []*material.Program) *shgpu.Hook {
	table := gpu.OwnPart(wgpu.ShaderStageCompute, gpu.Storage())
	table.Shader = func(slot wgsl.Slot) wgsl.Source { return rays.CutShader(slot, programs) }
	return &shgpu.Hook{
		Parts:     gpu.Parts{decals.Part(wgpu.ShaderStageCompute), table},
		Resources: []gpu.Resources{decals.Entries, func(first uint32) []wgpu.BindGroupEntry { return gpu.Entries(first, gpu.Bind(k.table)) }},
	}
}

// Release frees the table.
func (k *cutting) Release() {
	k.table.Release()
	k.table = nil
}
