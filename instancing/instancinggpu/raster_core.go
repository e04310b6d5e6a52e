package instancinggpu

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
)

// RasterRun is a run from a list's last cull, with how to rasterise it. Its meshes must be triangle lists.
type RasterRun struct {
	instancing.Run
	// TwoSided also draws back faces. Front faces are counter-clockwise, unless the run is mirrored.
	TwoSided bool
	// Closed means that its meshes are watertight, so a [DepthView] with Outside set skips their back faces.
	Closed bool
	// Kernel is custom code that transforms the triangles or discards pixels, and Groups are its bind groups from 0 on.
	// If it is nil, nothing is discarded, and a position is the first three floats of a vertex in stream 0. Consecutive
	// runs with the same Kernel and Groups share two dispatches.
	Kernel *RasterKernel
	Groups [maxKernelGroups]*wgpu.BindGroup
}

// rasterCore is what both rasterisers do: it numbers the triangles of some runs, and has kernels fill them.
type rasterCore struct {
	culler *Culler
	scope  *gpu.Scope
	target rasterTarget

	planLayout, plainLayout, hostLayout *wgpu.BindGroupLayout
	total, number                       *wgpu.ComputePipeline
	plain                               *RasterKernel // nil until it is needed
	table                               rasterTable

	plan, taken, queue buffer
	use                gpu.LastUse // of taken
	pixels             int         // that the next jobs draw on
	runs               []RasterRun
	draws              []taken      // of the runs
	parts              []rasterPart // of the draws

	released bool
}

// taken mirrors Taken in raster_plan.wgsl.
type taken struct{ draw, kind uint32 }

// The high bits of a kind. Its low ones are the run.
const (
	closedKind uint32 = 1 << (29 + iota)
	twoSidedKind
	mirroredKind
	runBits = 16
)

// rasterPart is neighbouring draws that one kernel fills.
type rasterPart struct {
	kernel       *RasterKernel
	groups       [maxKernelGroups]*wgpu.BindGroup
	first, count int
}

func (c *Culler) newRasterCore(target rasterTarget) (*rasterCore, error) {
	if c.released {
		return nil, gpu.ErrReleased
	}
	if stride := c.scene.VertexStrides()[0]; stride < int(unsafe.Sizeof(mgl32.Vec3{})) {
		return nil, fmt.Errorf("instancing: stream 0 has %d bytes a vertex, too few for a position", stride)
	}
	r := &rasterCore{
		culler: c, scope: gpu.NewScope(c.device), target: target,
		plan: c.storage("raster plan"), taken: c.storage("raster draws"), queue: c.storage("raster blocks"),
	}
	c.owned[r] = struct{}{}
	read, write := gpu.Storage(), gpu.WritableStorage()
	r.planLayout = r.layout(write, read, read, write)
	r.plainLayout = r.layout(read, read, write, write, read, read, read, read)
	hosted := append(stepEntries(gpu.Texture(wgpu.TextureSampleTypeUint, wgpu.TextureViewDimension2D), read, write), gpu.LayoutEntries(instancesBinding, wgpu.ShaderStageCompute, read)...)
	if target != noTarget {
		hosted = append(hosted, gpu.LayoutEntries(pixelsBinding, wgpu.ShaderStageCompute, write)...)
	}
	r.hostLayout = r.scope.Layout("raster", hosted)
	planning := r.scope.Shader("raster", planSource())
	r.total, r.number = r.scope.ComputePipeline(planning, "total", r.planLayout), r.scope.ComputePipeline(planning, "number", r.planLayout)
	r.table.create(r)
	if err := r.scope.Err(); err != nil {
		r.Release()
		return nil, err
	}
	return r, nil
}

func (r *rasterCore) layout(own ...wgpu.BindGroupLayoutEntry) *wgpu.BindGroupLayout {
	return r.scope.Layout("raster", stepEntries(own...))
}

// stepEntries has a step's own after a job's two uniforms.
func stepEntries(own ...wgpu.BindGroupLayoutEntry) []wgpu.BindGroupLayoutEntry {
	params := gpu.Uniform()
	params.Buffer.HasDynamicOffset = true
	return gpu.LayoutEntries(0, wgpu.ShaderStageCompute, append([]wgpu.BindGroupLayoutEntry{params, gpu.Uniform()}, own...)...)
}

func (r *rasterCore) Release() {
	r.released = true
	r.plan.Release()
	r.taken.Release()
	r.queue.Release()
	r.scope.Release()
	delete(r.culler.owned, r)
}

func (r *rasterCore) fitsGeometry() bool {
	c := r.culler
	return c.indices.Size() <= c.storageLimit && !slices.ContainsFunc(c.streams, func(b buffer) bool { return b.Size() > c.storageLimit })
}

func (r *rasterCore) check(list *List) error { return checkRuns(list, r.runs) }

func checkRuns(list *List, runs []RasterRun) error {
	if slices.ContainsFunc(runs, func(run RasterRun) bool { return !list.holds(run.Run) }) {
		return errors.New("instancing: a run to rasterise is not from the list's last cull")
	}
	return nil
}

// take tells the GPU which draws to take, unless it knows.
func (r *rasterCore) take(encoder *wgpu.CommandEncoder, list *List, runs []RasterRun) error {
	if err := checkRuns(list, runs); err != nil || slices.Equal(runs, r.runs) {
		return err
	}
	r.runs, r.draws, r.parts = r.runs[:0], r.draws[:0], r.parts[:0]
	for i, run := range runs {
		if run.Kernel == nil && r.target == noTarget {
			return errors.New("instancing: a rasteriser with no target needs a kernel for every run")
		}
		if run.Kernel == nil {
			run.Kernel = r.plainKernel()
		}
		if run.Kernel.core != r {
			return errors.New("instancing: a run has a kernel of another rasteriser")
		}
		if last := len(r.parts) - 1; last < 0 || r.parts[last].kernel != run.Kernel || r.parts[last].groups != run.Groups {
			r.parts = append(r.parts, rasterPart{kernel: run.Kernel, groups: run.Groups, first: len(r.draws)})
		}
		r.parts[len(r.parts)-1].count += run.Count
		kind := uint32(i%(1<<runBits)) | flag(run.Closed)*closedKind | flag(run.TwoSided)*twoSidedKind | flag(run.Mirrored)*mirroredKind
		for k := range run.Count {
			r.draws = append(r.draws, taken{uint32(run.First + k), kind})
		}
	}
	bytes := wgpu.ToBytes(r.draws)
	if _, err := r.taken.reserve(r.culler.device, nil, len(bytes)); err != nil || len(bytes) == 0 {
		return err
	}
	if err := errors.Join(r.scope.Err(), r.culler.send(r.use.Hoist(encoder), r.taken.Buffer(), bytes)); err != nil {
		return err
	}
	r.runs = append(r.runs, runs...)
	return nil
}

// reserve makes room for the draws in some views, which together have so many pixels.
func (r *rasterCore) reserve(views, pixels int) error {
	stretches := views * len(r.draws)
	_, planErr := r.plan.reserve(r.culler.device, nil, 4*(stretchWords*(stretches+1)+stretches/planChunk+1))
	_, queueErr := r.queue.reserve(r.culler.device, nil, queueHeader+queueEntry*max(pixels/r.target.pixelsPerEntry, smallestQueue))
	r.pixels = pixels
	return errors.Join(planErr, queueErr)
}
