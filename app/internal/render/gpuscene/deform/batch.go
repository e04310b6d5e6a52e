package deform

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// job mirrors Job in skin.wgsl.
type job struct {
	firstWorkgroup, vertexCount, restVertex, outputVertex uint32
	influences, influencesEach, firstJoint                uint32
	morphStarts, morphCount, firstWeight                  uint32
}

// batch is all that one frame's dispatch has to be told.
type batch struct {
	frame      uint64
	workgroups uint32

	jobCount uint32
	jobs     []job
	joints   []joint
	weights  []float32
	buffers  [4]gpu.GrowingBuffer // of those four
}

func (b *batch) fill(shapes []*Shape) {
	b.frame++
	b.workgroups, b.jobs, b.joints, b.weights = 0, b.jobs[:0], b.joints[:0], b.weights[:0]
	for _, s := range shapes {
		if s.queued {
			b.add(s)
		}
	}
	b.jobCount = uint32(len(b.jobs))
}

func (b *batch) add(s *Shape) {
	from := s.Source
	j := job{
		firstWorkgroup: b.workgroups, vertexCount: from.rest.VertexCount,
		restVertex: uint32(from.rest.BaseVertex), outputVertex: uint32(s.Output.BaseVertex),
		morphStarts: uint32(from.first + from.morphStarts), morphCount: uint32(len(s.Weights)), firstWeight: uint32(len(b.weights)),
	}
	b.weights = append(b.weights, s.Weights...)
	if skeleton := s.Skeleton; skeleton != nil {
		if skeleton.frame != b.frame {
			skeleton.frame, skeleton.first = b.frame, uint32(len(b.joints))
			b.joints = append(b.joints, skeleton.joints...)
		}
		j.influences, j.influencesEach, j.firstJoint = uint32(from.first), uint32(from.influencesEach), skeleton.first
	}
	b.jobs = append(b.jobs, j)
	b.workgroups += gpu.Workgroups(int(j.vertexCount), workgroupSize)
}

// upload returns how many bytes it sent.
func (b *batch) upload(device *wgpu.Device, queue *wgpu.Queue) (bytes int, err error) {
	for i, data := range [...][]byte{gpu.Bytes(&b.jobCount), wgpu.ToBytes(b.jobs), wgpu.ToBytes(b.joints), wgpu.ToBytes(b.weights)} {
		buffer := &b.buffers[i]
		buffer.Label, buffer.Usage = "poses", wgpu.BufferUsageStorage
		if _, err := buffer.Reserve(device, nil, len(data)); err != nil {
			return bytes, err
		}
		if len(data) == 0 {
			continue
		}
		if err := queue.TryWriteBuffer(buffer.Buffer(), 0, data); err != nil {
			return bytes, err
		}
		bytes += len(data)
	}
	return bytes, nil
}
