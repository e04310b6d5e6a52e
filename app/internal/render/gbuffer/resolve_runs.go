package gbuffer

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu"
)

// runsRecord mirrors Runs in resolve.wgsl. In the buffer each ends with its last member, and the next overlaps the rest.
type runsRecord struct {
	Unused  [4]uint32
	Members [mostResolved / 32]uint32
	MapSets [mostResolved / 8]uint32
	Factors [mostResolved]material.Factors
}

const (
	recordAlignment = 256 // of a dynamic offset
	recordBytes     = int(unsafe.Sizeof(runsRecord{}))
)

// dispatches sorts a view's runs into as few as can resolve them, since each looks at the whole picture.
type dispatches struct {
	all        []dispatch
	buffer     *wgpu.Buffer
	sent, next []byte
	entries    []wgpu.BindGroupEntry // reused
}

type dispatch struct {
	pipeline *wgpu.ComputePipeline
	variant  material.Variant
	kin      material.Kin
	material material.ID // the first
	members  [mostResolved / 32]uint32
	sets     []material.MapSet
	setOf    [mostResolved / 8]uint32
	factors  []material.Factors
	offset   uint32 // of its record
}

// beginDispatches returns a view's, with no runs.
func beginDispatches(v *frame.View) *dispatches {
	d := frame.Keep(v, footprint.Geometry, func(scope *gpu.Scope) *dispatches {
		return &dispatches{buffer: scope.Buffer("resolved runs", mostResolved*recordAlignment+recordBytes, wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)}
	})
	d.all = d.all[:0]
	return d
}

// add takes runs in the order of their numbers.
func (d *dispatches) add(run int, variant material.Variant, pipeline *wgpu.ComputePipeline, materials *material.Store, id material.ID) {
	kin, factors := materials.Kin(id)
	maps, i := materials.MapSet(id), 0
	for i < len(d.all) && !d.all[i].takes(pipeline, kin, maps) {
		i++
	}
	if i == len(d.all) {
		d.all = slices.Grow(d.all, 1)[:i+1]
		d.all[i] = dispatch{pipeline: pipeline, variant: variant, kin: kin, material: id, sets: d.all[i].sets[:0], factors: d.all[i].factors[:0]}
	}
	one := &d.all[i]
	set := slices.Index(one.sets, maps)
	if set < 0 {
		set, one.sets = len(one.sets), append(one.sets, maps)
	}
	one.members[run/32] |= 1 << (run % 32)
	one.setOf[run/8] |= uint32(set) << (run % 8 * 4)
	one.factors = append(one.factors, *factors)
}

func (d *dispatch) takes(pipeline *wgpu.ComputePipeline, kin material.Kin, maps material.MapSet) bool {
	return d.pipeline == pipeline && d.kin == kin && (len(d.sets) < d.variant.MapSets() || slices.Contains(d.sets, maps))
}

// materialGroup returns the bind group that has all a dispatch's maps.
func (d *dispatches) materialGroup(c *frame.Context, one *dispatch, materials *material.Store) *wgpu.BindGroup {
	if len(one.sets) == 1 {
		return materials.Group(one.material)
	}
	d.entries = materials.AppendEntries(d.entries[:0], one.variant, one.material, one.sets)
	defer clear(d.entries)
	return c.Bind("materials", materials.Layout, d.entries)
}

// upload sends the records, unless the buffer has them.
func (d *dispatches) upload(c *frame.Context) {
	d.next = d.next[:0]
	for i := range d.all {
		one := &d.all[i]
		one.offset = uint32((len(d.next) + recordAlignment - 1) / recordAlignment * recordAlignment)
		d.next = append(d.next, make([]byte, int(one.offset)+int(unsafe.Offsetof(runsRecord{}.Members))-len(d.next))...)
		d.next = append(append(append(d.next, gpu.Bytes(&one.members)...), gpu.Bytes(&one.setOf)...), wgpu.ToBytes(one.factors)...)
	}
	if !bytes.Equal(d.next, d.sent) {
		c.Write(d.buffer, 0, d.next)
		d.sent, d.next = d.next, d.sent
	}
}

func (d *dispatches) entry() wgpu.BindGroupEntry {
	return wgpu.BindGroupEntry{Buffer: d.buffer, Size: uint64(recordBytes)}
}
