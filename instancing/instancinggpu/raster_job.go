package instancinggpu

import (
	"bytes"
	"errors"
	"image"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// rasterParams and rasterView mirror their namesakes in raster.wgsl.
type (
	rasterParams struct {
		Unused            [4]uint32
		job, part         [2]uint32
		views, turn       uint32
		marksAt, totalsAt uint32
		table             [4]uint32
	}
	rasterView struct {
		clipFromRelative               mgl32.Mat4
		origin                         mgl32.Vec3
		firstDraw                      uint32
		size, windowCorner, windowSize [2]int32
		firstPixel, pitch              uint32
		slopeBias                      float32
		reversed, outside              uint32
		_                              uint32
	}
)

func pair(p image.Point) [2]int32 { return [2]int32{int32(p.X), int32(p.Y)} }

const (
	paramsStride = 256 // the alignment of a dynamic offset
	viewsHeader  = 16
	viewsSize    = viewsHeader + mostRasterViews*unsafe.Sizeof(rasterView{})
)

// rasterJob draws a core's runs in some views.
type rasterJob struct {
	// The buffer has each part's params, and then the views.
	buffer     buffer
	sent, next []byte
	viewsAt    int
	params     rasterParams
	use        gpu.LastUse

	caches                            [4]gpu.Group
	planning, copying, plain, hosting *wgpu.BindGroup // nil if not needed
}

func (j *rasterJob) Release() {
	j.buffer.Release()
	for i := range j.caches {
		j.caches[i].Release()
	}
}

func (j *rasterJob) uniforms() []wgpu.BindGroupEntry {
	return []wgpu.BindGroupEntry{
		{Buffer: j.buffer.Buffer(), Size: uint64(unsafe.Sizeof(rasterParams{}))},
		{Binding: 1, Buffer: j.buffer.Buffer(), Offset: uint64(j.viewsAt), Size: uint64(viewsSize)},
	}
}

// prepare comes outside any pass. The job's stretches start at firstStretch in the plan.
func (j *rasterJob) prepare(r *rasterCore, encoder *wgpu.CommandEncoder, list *List, pixels *wgpu.Buffer, firstStretch int, views ...rasterView) error {
	stretches, cull := len(views)*len(r.draws), &list.sent
	listAt, listWords := uint32(stretchWords*(firstStretch+stretches+1)), cull.marksAt+uint32(cull.markWords())
	j.params = rasterParams{
		job: [2]uint32{uint32(firstStretch), uint32(stretches)}, views: uint32(len(views)),
		marksAt: cull.marksAt, totalsAt: listWords - uint32(unsafe.Sizeof(totals{}))/4,
		table: [4]uint32{listAt, listAt + listWords, listAt + listWords + cull.members},
	}
	list.use.Mark()
	r.use.Mark()
	defer j.use.Mark()
	if err := j.send(r, encoder, views); err != nil {
		return err
	}
	return j.bind(r, list, pixels)
}

func (j *rasterJob) send(r *rasterCore, encoder *wgpu.CommandEncoder, views []rasterView) error {
	j.viewsAt = max(j.viewsAt, len(r.parts)*paramsStride) // it never shrinks, as the bind groups hold it
	j.next = append(append(j.next[:0], make([]byte, j.viewsAt+viewsHeader)...), wgpu.ToBytes(views)...)
	for i, part := range r.parts {
		p := j.params
		p.part, p.turn = [2]uint32{p.job[0] + uint32(part.first)*p.views, uint32(part.count) * p.views}, uint32(i%2)
		copy(j.next[i*paramsStride:], gpu.Bytes(&p))
	}
	j.buffer.Label, j.buffer.Usage, j.buffer.Limit = "raster", wgpu.BufferUsageUniform, r.culler.storageLimit
	replaced, err := j.buffer.reserve(r.culler.device, nil, j.viewsAt+int(viewsSize))
	if err != nil || !replaced && bytes.Equal(j.next, j.sent) {
		return err
	}
	j.sent, j.next = j.next, j.sent
	return r.culler.send(j.use.Hoist(encoder), j.buffer.Buffer(), j.sent)
}

func (j *rasterJob) bind(r *rasterCore, list *List, pixels *wgpu.Buffer) (err error) {
	c, uniforms := r.culler, j.uniforms()
	get := func(cache int, layout *wgpu.BindGroupLayout, entries ...wgpu.BindGroupEntry) *wgpu.BindGroup {
		group, failure := j.caches[cache].Get(c.device, "raster", layout, uniforms, gpu.Entries(2, entries...))
		err = errors.Join(err, failure)
		return group
	}
	plan, queue, indices := gpu.Bind(r.plan.Buffer()), gpu.Bind(r.queue.Buffer()), gpu.Bind(c.indices.Buffer())
	instances, members, slots := gpu.Bind(c.instances.Buffer()), gpu.Bind(c.members.Buffer()), gpu.Bind(list.slots.Buffer())
	j.planning, j.copying = get(0, r.planLayout, plan, gpu.Bind(list.draws.Buffer()), gpu.Bind(r.taken.Buffer()), queue), nil
	if r.plain != nil {
		j.plain = get(1, r.plainLayout, plan, indices, queue, gpu.Bind(pixels), instances, members, slots, gpu.Bind(c.streams[0].Buffer()))
	}
	if slices.ContainsFunc(r.parts, func(p rasterPart) bool { return p.kernel != r.plain }) {
		if err := r.table.reserve(j.params.table[2]); err != nil {
			return err
		}
		table := gpu.Bind(r.table.texture.View)
		j.copying = get(2, r.table.layout, plan, table, members, slots)
		var target []wgpu.BindGroupEntry
		if pixels != nil {
			target = gpu.Entries(pixelsBinding, gpu.Bind(pixels))
		}
		var failure error
		j.hosting, failure = j.caches[3].Get(c.device, "raster", r.hostLayout, uniforms, gpu.Entries(2, table, indices, queue), target, gpu.Entries(instancesBinding, instances))
		err = errors.Join(err, failure)
	}
	return err
}

func (j *rasterJob) record(r *rasterCore, pass *wgpu.ComputePassEncoder) {
	j.recordPlan(r, pass)
	for i := range r.parts {
		j.recordPart(r, pass, i)
	}
}

func dispatch(pass *wgpu.ComputePassEncoder, pipeline *wgpu.ComputePipeline, x, z uint32) {
	pass.SetPipeline(pipeline)
	pass.DispatchWorkgroups(x, 1, z)
}

func (j *rasterJob) recordPlan(r *rasterCore, pass *wgpu.ComputePassEncoder) {
	chunks := gpu.Workgroups(int(j.params.job[1]), planChunk)
	pass.SetBindGroup(0, j.planning, []uint32{0})
	if chunks > 1 {
		dispatch(pass, r.total, chunks-1, 1)
	}
	dispatch(pass, r.number, chunks, 1)
	if j.copying != nil {
		pass.SetBindGroup(0, j.copying, []uint32{0})
		dispatch(pass, r.table.copy, min(gpu.Workgroups(int(j.params.table[2]), workgroupSize), mostCopyGroups), 1)
	}
}

func (j *rasterJob) recordPart(r *rasterCore, pass *wgpu.ComputePassEncoder, index int) {
	part, own := &r.parts[index], j.hosting
	if part.kernel == r.plain {
		own = j.plain
	}
	for i, group := range part.groups[:part.kernel.group] {
		pass.SetBindGroup(uint32(i), group, nil)
	}
	pass.SetBindGroup(part.kernel.group, own, []uint32{uint32(index * paramsStride)})
	most := 0 // triangles
	for _, d := range r.draws[part.first:][:part.count] {
		most += r.culler.batchTriangles[d.draw] * int(j.params.views)
	}
	groups := min(most/kernelThreads+1, mostTriangleGroups)
	dispatch(pass, part.kernel.triangles, uint32(groups), 1)
	dispatch(pass, part.kernel.blocks, 1, uint32(min(r.pixels/pixelsPerBlockGroup+groups, mostBlockGroups)))
}
