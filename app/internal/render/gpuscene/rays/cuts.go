package rays

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Cuts lists the materials in which effects cut holes. A material's hook is one more than its index.
type Cuts struct {
	list    shared.Slots[cut]
	version uint64
}

type cut struct {
	program *material.Program
	record  cutRecord
}

// cutRecord is struct Cut in WGSL.
type cutRecord struct {
	Emissive            mgl32.Vec3
	Program             uint32
	Roughness, Metallic float32
	Layers, Blended     uint32
	Listeners           [limits.MaterialEffects]uint32
	Tint, Values        mgl32.Vec4
	ToMesh              [3]mgl32.Vec4
}

func cutOf(cutter material.Cutter, m *asset.Material, layers uint32) cutRecord {
	record := cutRecord{Emissive: m.Emissive, Roughness: m.Roughness, Metallic: m.Metallic, Layers: layers, Listeners: cutter.Listeners}
	if m.AlphaMode == asset.Blend {
		record.Blended = 1
	}
	return record
}

func (c *Cuts) add(key tintKey) (hook uint32) {
	program, record := key.look.cutter.Program, key.look.cut
	if program == nil {
		return 0
	}
	record.Tint, record.Values = key.Tint, key.Values
	inverse := precise.Inverse(key.place)
	for i := range record.ToMesh {
		record.ToMesh[i] = inverse.Row(i).Vec3().Vec4(key.place[12+i])
	}
	c.version++
	return uint32(c.list.Add(cut{program, record}) + 1)
}

func (c *Cuts) remove(hook uint32) {
	if hook != 0 {
		c.version++
		c.list.Remove(int(hook - 1))
	}
}

// Version changes with the list.
func (c *Cuts) Version() uint64 { return c.version }

// Programs returns the materials' effects, each list of them once.
func (c *Cuts) Programs() (programs []*material.Program) {
	for _, one := range c.list.Items {
		if one.program != nil && !one.program.Gone() && !slices.Contains(programs, one.program) {
			programs = append(programs, one.program)
		}
	}
	return programs
}

// Table returns the storage buffer for [CutShader] of some programs. Materials with any other have no holes.
func (c *Cuts) Table(programs []*material.Program) []byte {
	records := make([]cutRecord, max(len(c.list.Items), 1)) // no binding may be empty
	for i, one := range c.list.Items {
		records[i] = one.record
		records[i].Program = uint32(slices.Index(programs, one.program) + 1)
	}
	return wgpu.ToBytes(records)
}

//go:embed cuts.wgsl
var cutsSource string

// CutShader returns the tracer's hook, which has one binding and needs the decal library's WGSL.
// A nil program cuts nothing.
func CutShader(slot wgsl.Slot, programs []*material.Program) wgsl.Source {
	sources := []wgsl.Source{slot.Consts("CUT"), wgsl.Const("CUT_EFFECTS", uint32(limits.MaterialEffects)), wgsl.File("cuts.wgsl", cutsSource)}
	var cases strings.Builder
	for i, program := range programs {
		if program == nil {
			continue
		}
		name := fmt.Sprint("cut_program", i+1)
		sources = append(sources, program.CutShader(name))
		fmt.Fprintf(&cases, "if cut.program == %du { return %s(cut.listeners, point, seen, surface); }\n", i+1, name)
	}
	return wgsl.Join(append(sources, wgsl.File("cuts' programs",
		"fn cut_any_program(cut: Cut, point: DecalPoint, seen: DecalView, surface: DecalSurface) -> bool {\n"+cases.String()+"return true;\n}"))...)
}
