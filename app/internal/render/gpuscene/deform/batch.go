package deform

import (
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/parallel"
)

const jointBytes = int(unsafe.Sizeof(joint{}))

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

	jobs      []job
	weights   []float32
	skeletons []*Skeleton
	joints    int                  // of all the skeletons
	buffers   [4]gpu.GrowingBuffer // the number of jobs, the jobs, the weights and the joints
	stager    gpu.Stager
}

func (b *batch) fill(shapes []*Shape) {
	b.frame++
	b.stager.Begin()
	clear(b.skeletons)
	b.workgroups, b.joints, b.jobs, b.skeletons, b.weights = 0, 0, b.jobs[:0], b.skeletons[:0], b.weights[:0]
	for _, s := range shapes {
		if s.queued {
			b.add(s)
		}
	}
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
			skeleton.frame, skeleton.first = b.frame, uint32(b.joints)
			b.skeletons, b.joints = append(b.skeletons, skeleton), b.joints+len(skeleton.joints)
		}
		j.influences, j.influencesEach, j.firstJoint = uint32(from.first), uint32(from.influencesEach), skeleton.first
	}
	b.jobs = append(b.jobs, j)
	b.workgroups += gpu.Workgroups(int(j.vertexCount), workgroupSize)
}

// upload returns how many bytes it sent. A crowd's joints are most of them, and go straight from their skeletons.
func (b *batch) upload(device *wgpu.Device, encoder *wgpu.CommandEncoder) (bytes int, err error) {
	jobCount := uint32(len(b.jobs))
	lists := [...][]byte{gpu.Bytes(&jobCount), wgpu.ToBytes(b.jobs), wgpu.ToBytes(b.weights)}
	sizes := [...]int{len(lists[0]), len(lists[1]), len(lists[2]), b.joints * jointBytes}
	for i, size := range sizes {
		buffer := &b.buffers[i]
		buffer.Label, buffer.Usage = "poses", wgpu.BufferUsageStorage
		if _, err := buffer.Reserve(device, nil, size); err != nil {
			return 0, err
		}
		bytes += size
	}
	fill := func(to []byte) {
		for _, list := range lists {
			to = to[copy(to, list):]
		}
		parallel.Each(len(b.skeletons), parallel.Cores(b.joints/4), func(i int) {
			copy(to[int(b.skeletons[i].first)*jointBytes:], wgpu.ToBytes(b.skeletons[i].joints))
		})
	}
	return bytes, b.stager.Stage(device, encoder, bytes, fill, func(staged gpu.Staged) (err error) {
		for i, at := 0, 0; i < len(sizes) && err == nil; i, at = i+1, at+sizes[i] {
			err = staged.Copy(at, b.buffers[i].Buffer(), 0, sizes[i])
		}
		return err
	})
}

func (b *batch) release() {
	b.stager.Release()
	for i := range b.buffers {
		b.buffers[i].Release()
	}
}
