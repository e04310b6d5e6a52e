// Package lights keeps a scene's lights on the GPU, and uploads only those that change.
package lights

import (
	_ "embed"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/shadowatlas"
)

// The clusterer's elements are the probe grids from 0, then the reflection probes, then the lamps.
const (
	FirstReflection = sh.MaxGrids + sh.MaxCascades
	FirstLamp       = FirstReflection + sh.MaxReflections
)

//go:embed lights.wgsl
var source string

// Shader declares the arrays of lights.
func Shader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(slot.Consts("LIGHTS"), wgsl.Const("SHAPE_NONE", uint32(noOutline)), wgsl.Const("SHAPE_BALL", uint32(ballOutline)),
		wgsl.Const("SHAPE_TUBE", uint32(tubeOutline)), wgsl.File("lights.wgsl", source))
}

// Part returns [Shader] and its bindings.
func Part(stages wgpu.ShaderStage) gpu.Part {
	return gpu.Part{Shader: Shader, Layout: gpu.LayoutEntries(0, stages, gpu.Storage(), gpu.Storage())}
}

// ID names a light in a [Table].
type ID struct {
	index int
	sun   bool
}

// Table holds the lights, and keeps a clusterer and a shadow planner in step with them.
type Table struct {
	clusterer   *clustergpu.Clusterer
	planner     *shadowatlas.Planner
	lamps, suns array
	elements    []cluster.Element // of the lamps
	version     uint64
	follower    Follower
	probes      bool
	needs       Needs
}

// NewTable returns an empty table.
func NewTable(device *wgpu.Device, clusterer *clustergpu.Clusterer, planner *shadowatlas.Planner) *Table {
	return &Table{clusterer: clusterer, planner: planner, lamps: array{scope: gpu.NewScope(device)}, suns: array{scope: gpu.NewScope(device)}}
}

// Add adds a light.
func (t *Table) Add(light *asset.Light, worldFromLight mgl32.Mat4) ID {
	id := ID{sun: light.Kind == asset.Directional}
	id.index = t.arrayOf(id).records.Add(record{})
	t.Set(id, light, worldFromLight)
	return id
}

// Set changes a light. It cannot become directional, nor stop being so.
func (t *Table) Set(id ID, light *asset.Light, worldFromLight mgl32.Mat4) {
	r, element := encode(light, worldFromLight)
	size := shapeOf(light, worldFromLight)
	if size.Kind != noOutline && !size.finite() {
		r, element, size = record{}, cluster.Element{}, shape{}
	}
	t.version++
	t.needs |= NeedsOf(light)
	switch {
	case id.sun && light.NoShadow:
		t.planner.SetSun(id.index, mgl32.Vec3{})
	case id.sun:
		t.planner.SetSun(id.index, r.Back.Vec3().Mul(-1))
	case light.NoShadow:
		t.planner.RemoveLamp(id.index)
	default:
		t.planner.SetLamp(id.index, lampOf(light, worldFromLight))
		r.Shadow = t.planner.Word(id.index)
	}
	a := t.arrayOf(id)
	a.records.Items[id.index], a.changed = r, append(a.changed, id.index)
	if id.index == len(a.shadowless) {
		a.shadowless = append(a.shadowless, false)
	}
	a.shadowless[id.index] = light.NoShadow
	if !id.sun && t.needs&NeedsSizedLamps != 0 {
		a.shapes = append(a.shapes, make([]shape, max(len(a.records.Items)-len(a.shapes), 0))...)
		a.shapes[id.index] = size
	}
	if t.tell(id); id.sun {
		return
	}
	if id.index == len(t.elements) {
		t.elements = append(t.elements, element)
	}
	t.elements[id.index] = element
}

// Move is [Table.Set] for a light that is as it was but for its place.
func (t *Table) Move(id ID, light *asset.Light, worldFromLight *mgl32.Mat4) {
	x, y, z := worldFromLight[12], worldFromLight[13], worldFromLight[14]
	if light.Kind != asset.Point || !light.NoShadow || x*0+y*0+z*0 != 0 || t.lamps.records.Items[id.index].Intensity == (mgl32.Vec3{}) {
		t.Set(id, light, *worldFromLight)
		return
	}
	place := &t.lamps.records.Items[id.index].Place
	place[0], place[1], place[2] = x, y, z
	position := (*mgl32.Vec3)(worldFromLight[12:15])
	t.elements[id.index] = cluster.Point(*position, reachOf(light))
	t.lamps.changed, t.version = append(t.lamps.changed, id.index), t.version+1
	if t.follower != nil && !t.follower.MoveLamp(id.index, *position) {
		t.tell(id)
	}
}

// Remove removes a light.
func (t *Table) Remove(id ID) {
	t.Set(id, &asset.Light{NoShadow: true}, mgl32.Ident4())
	t.arrayOf(id).records.Remove(id.index)
}

// FollowShadows takes the words of the lamps that a plan has changed.
func (t *Table) FollowShadows(changed []int) {
	for _, index := range changed {
		if index < len(t.lamps.records.Items) {
			t.lamps.records.Items[index].Shadow, t.lamps.changed = t.planner.Word(index), append(t.lamps.changed, index)
		}
	}
}

func (t *Table) arrayOf(id ID) *array {
	if id.sun {
		return &t.suns
	}
	return &t.lamps
}

// SetProbes gives the clusterer the probes that shading is to use.
func (t *Table) SetProbes(layout sh.Layout) error {
	var elements [FirstLamp]cluster.Element
	for i, grid := range layout.Grids {
		elements[i] = cluster.Box(cluster.ProbeGrid, grid.Reach().WorldFromCube())
	}
	for i, probe := range layout.Reflections {
		elements[FirstReflection+i] = cluster.Box(cluster.ReflectionProbe, probe.Reach().WorldFromCube())
	}
	if t.probes = len(layout.Grids)+len(layout.Reflections) > 0; t.probes {
		t.needs |= NeedsProbes
	}
	return t.clusterer.Set(0, elements[:])
}

// truncate leaves an empty clusterer if it can, as that runs no pass.
func (t *Table) truncate() {
	if lamps := len(t.lamps.records.Items); lamps > 0 || t.probes {
		t.clusterer.Truncate(FirstLamp + lamps)
	} else {
		t.clusterer.Truncate(0)
	}
}

// Version changes whenever a light does.
func (t *Table) Version() uint64 { return t.version }

// Suns returns the length of the array of directional lights.
func (t *Table) Suns() int { return len(t.suns.records.Items) }

// Upload sends the changes, and returns how many bytes that took.
func (t *Table) Upload(queue *wgpu.Queue) (int, error) {
	sunBytes, err := t.suns.upload(queue, func(int, int) error { return nil })
	if err != nil {
		return 0, err
	}
	t.truncate()
	lampBytes, err := t.lamps.upload(queue, func(first, end int) error { return t.clusterer.Set(FirstLamp+first, t.elements[first:end]) })
	return sunBytes + lampBytes, err
}

// Entries returns the bindings of [Shader]. They are valid from one Upload to the next.
func (t *Table) Entries(first uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(first, gpu.Bind(t.lamps.buffer), gpu.Bind(t.suns.buffer))
}

// Release frees the table's buffers.
func (t *Table) Release() {
	t.lamps.scope.Release()
	t.suns.scope.Release()
}

// array mirrors records in a storage buffer.
type array struct {
	scope    *gpu.Scope
	buffer   *wgpu.Buffer
	capacity int
	records  shared.Slots[record]
	changed  []int
	// shapes fill the buffer's second half. There are none, and no such half, until a lamp has a size.
	shapes []shape
	halves int
	// shadowless says which lights cast none. A record cannot: a caster may be waiting for a tile.
	shadowless []bool
}

const (
	recordSize = int(unsafe.Sizeof(record{}))
	// Sending this many unchanged records costs less than a second write.
	bridgedGap = 64
)

// upload writes each run of changed records, and tells sent about it.
func (a *array) upload(queue *wgpu.Queue, sent func(first, end int) error) (bytes int, err error) {
	records := a.records.Items
	write := func(first, end int) error {
		if end = min(end, len(records)); first >= end {
			return nil
		}
		bytes += (end - first) * recordSize
		if err := queue.TryWriteBuffer(a.buffer, uint64(first*recordSize), wgpu.ToBytes(records[first:end])); err != nil {
			return err
		}
		if a.shapes != nil {
			bytes += (end - first) * recordSize
			if err := queue.TryWriteBuffer(a.buffer, uint64((a.capacity+first)*recordSize), wgpu.ToBytes(a.shapes[first:end])); err != nil {
				return err
			}
		}
		return sent(first, end)
	}
	changed := a.changed
	a.changed = changed[:0]
	if halves := 1 + min(len(a.shapes), 1); a.buffer == nil || len(records) > a.capacity || halves > a.halves {
		a.scope.Release()
		a.capacity, a.halves = 1<<bits.Len(uint(len(records))), max(halves, a.halves)
		if a.buffer = a.scope.Buffer("lights", a.halves*a.capacity*recordSize, wgpu.BufferUsageStorage|wgpu.BufferUsageCopyDst); a.buffer == nil {
			return 0, a.scope.Err()
		}
		err = write(0, len(records))
		return bytes, err
	}
	slices.Sort(changed)
	for len(changed) > 0 && err == nil {
		n := 1
		for n < len(changed) && changed[n]-changed[n-1] <= bridgedGap {
			n++
		}
		err, changed = write(changed[0], changed[n-1]+1), changed[n:]
	}
	return bytes, err
}
