package particlesgpu

import (
	_ "embed"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/internal/paging"
)

//go:embed meshes.wgsl
var meshesWGSL string

// meshWriter is the part of a simulator that only mesh particles need. It is made at first use.
type meshWriter struct {
	targets []meshTarget
	changed bool
	pages   []meshPage

	slots        *wgpu.Buffer // the host's slot for each of the pool's
	list         *gpu.GrowingBuffer
	layout       *wgpu.BindGroupLayout
	shader       *wgpu.ShaderModule
	write, clear *wgpu.ComputePipeline
	group        gpu.Group
}

type meshTarget struct {
	emitter *particles.Live
	slots   []uint32
	mask    uint32
	// written says that the slots hold the emitter's particles, and unwritten is what its pages say.
	written, unwritten bool
}

// meshPage mirrors MeshPage in meshes.wgsl.
type meshPage struct{ first, count, mask, unwritten uint32 }

// SetMeshSlots sets where [Simulator.WriteMeshes] writes an emitter's particles, until the emitter ends. slots has
// emitter.Count indices into your instance buffer, in any order. mask, such as a layer mask, is written for each live
// particle.
func (s *Simulator) SetMeshSlots(emitter *particles.Live, slots []uint32, mask uint32) error {
	if s.released {
		return gpu.ErrReleased
	}
	if emitter.Ended() {
		return errors.New("particles: mesh slots for an emitter that has ended")
	}
	if len(slots) != emitter.Count {
		return fmt.Errorf("particles: %d mesh slots for an emitter of %d particles", len(slots), emitter.Count)
	}
	m := &s.meshes
	if m.write == nil {
		if err := m.create(s.scope, s.pool.Capacity()); err != nil {
			return err
		}
	}
	s.write(m.slots, 4*emitter.First, wgpu.ToBytes(slots))
	target := meshTarget{emitter: emitter, slots: slices.Clone(slots), mask: mask}
	if i := slices.IndexFunc(m.targets, func(t meshTarget) bool { return t.emitter == emitter }); i >= 0 {
		target.written = m.targets[i].written && slices.Equal(m.targets[i].slots, slots)
		m.targets = slices.Delete(m.targets, i, i+1)
	}
	m.targets, m.changed = append(m.targets, target), true
	return nil
}

func (m *meshWriter) create(scope *gpu.Scope, slots int) error {
	const label = "particles meshes"
	m.slots = scope.Buffer("particles mesh slots", 4*slots, uploadedStorage)
	m.list = newArray(scope, "particles mesh pages")
	m.layout = scope.Layout(label, slices.Concat(LayoutEntries(0, wgpu.ShaderStageCompute),
		gpu.LayoutEntries(particles.Bindings, wgpu.ShaderStageCompute, gpu.Storage(), gpu.Storage(), gpu.WritableStorage())))
	m.shader = scope.Shader(label, meshesShader())
	m.write = scope.ComputePipeline(m.shader, "write_meshes", m.layout)
	return scope.Err()
}

func meshesShader() wgsl.Source {
	return wgsl.Join(particles.Shader(wgsl.Slot{}), wgsl.File("meshes.wgsl", meshesWGSL))
}

// WriteMeshes records the writing of this frame's transforms, after Simulate, into a storage buffer
// of the host's. Its slots have 64 bytes, and are those of the instancing library:
//
//	 0  three vec4f: the rows of worldFromMesh, each with its part of the translation in w
//	48  8 bytes that are left alone
//	56  u32: the emitter's mask
//	60  4 bytes that are left alone
//
// For a particle that is not alive, the rows and the mask are zeros. A slot beyond the buffer is
// skipped. When an emitter ends its slots are left as they are: the host stops drawing them.
func (s *Simulator) WriteMeshes(encoder *wgpu.CommandEncoder, timer *gpu.Timer, instances *wgpu.Buffer) error {
	if s.released {
		return gpu.ErrReleased
	}
	m := &s.meshes
	for i := range m.targets {
		m.targets[i].written = true
	}
	return s.dispatchMeshes(encoder, timer, m.write, instances)
}

// ClearNewborn is for a host that copies its instance buffer to compute motion vectors. It zeroes the transform of each
// slot that now has a different particle, so that a new particle does not inherit the old one's motion. Record it after
// Simulate and before that copy, and follow it with WriteMeshes.
func (s *Simulator) ClearNewborn(encoder *wgpu.CommandEncoder, timer *gpu.Timer, instances *wgpu.Buffer) error {
	if s.released {
		return gpu.ErrReleased
	}
	m := &s.meshes
	if len(m.targets) == 0 {
		return nil
	}
	if m.clear == nil {
		if m.clear = s.scope.ComputePipeline(m.shader, "clear_newborn", m.layout); m.clear == nil {
			return s.scope.Err()
		}
	}
	for i := range m.targets {
		if t := &m.targets[i]; t.unwritten == t.written {
			t.unwritten, m.changed = !t.written, true
		}
	}
	return s.dispatchMeshes(encoder, timer, m.clear, instances)
}

// ChangedMeshSlots yields the host's slots of each mesh emitter that has [particles.Live.Changed]:
// those whose transforms may differ from the previous frame's. Do not change the slices.
func (s *Simulator) ChangedMeshSlots() iter.Seq[[]uint32] {
	return func(yield func([]uint32) bool) {
		for _, t := range s.meshes.targets {
			if !t.emitter.Ended() && t.emitter.Changed() && !yield(t.slots) {
				return
			}
		}
	}
}

func (s *Simulator) dispatchMeshes(encoder *wgpu.CommandEncoder, timer *gpu.Timer, pipeline *wgpu.ComputePipeline, instances *wgpu.Buffer) error {
	m := &s.meshes
	count := len(m.targets)
	m.targets = slices.DeleteFunc(m.targets, func(t meshTarget) bool { return t.emitter.Ended() })
	m.changed = m.changed || len(m.targets) != count
	if len(m.targets) == 0 {
		return nil
	}
	if m.changed {
		m.listPages()
		if err := s.fill(m.list, wgpu.ToBytes(m.pages)); err != nil {
			return err
		}
		m.changed = false
	}
	group, err := m.group.Get(s.scope.Device(), "particles meshes", m.layout,
		s.bindings(gpu.Bind(m.list.Buffer()), gpu.Bind(m.slots), gpu.Bind(instances)))
	if err != nil {
		return err
	}
	pass := timer.Compute(encoder, "particle meshes")
	pass.SetPipeline(pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.DispatchWorkgroups(gpu.Workgroups(len(m.pages)*paging.Size, simulateWorkgroup), 1, 1)
	gpu.End(pass)
	return nil
}

// listPages lists the pages of all targets, and empty ones to fill the last workgroup.
func (m *meshWriter) listPages() {
	m.pages = m.pages[:0]
	for _, t := range m.targets {
		var unwritten uint32
		if t.unwritten {
			unwritten = 1
		}
		for done := 0; done < t.emitter.Count; done += paging.Size {
			m.pages = append(m.pages, meshPage{uint32(t.emitter.First + done), uint32(t.emitter.Count - done), t.mask, unwritten})
		}
	}
	for len(m.pages)*paging.Size%simulateWorkgroup != 0 {
		m.pages = append(m.pages, meshPage{})
	}
}
