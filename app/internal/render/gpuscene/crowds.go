package gpuscene

import (
	_ "embed"
	"errors"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/parallel"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed crowds.wgsl
var crowdsSource string

const crowdWorkgroup = 256

func crowdShader() wgsl.Source {
	return wgsl.Join(
		wgsl.Const[uint32]("WORKGROUP_SIZE", crowdWorkgroup), wgsl.Const("COPY_WORDS", uint32(unsafe.Sizeof(asset.Transform{})/4)),
		wgsl.File("crowds.wgsl", crowdsSource))
}

// crowdPiece mirrors Piece in crowds.wgsl.
type crowdPiece struct {
	WorldFromModel, CopyFromMesh [3]mgl32.Vec4
	Copies, Slots, Count, _      uint32
}

// crowdPass writes the instances of each [world.Stream].
type crowdPass struct {
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline
	// These are empty while there is no stream.
	table, words gpu.GrowingBuffer
	stager       gpu.Stager

	pieces []crowdPiece
	lists  [][]byte // that make up the words
}

func newCrowdPass(scope *gpu.Scope) *crowdPass {
	p := &crowdPass{layout: frame.ComputeLayout(scope, "crowds", gpu.WritableStorage(), gpu.Storage(), gpu.Storage())}
	p.pipeline = scope.ComputePipeline(scope.Shader("crowds", crowdShader()), "place", p.layout)
	return frame.Own(scope, p)
}

// Release frees its buffers, which it makes again when it needs them.
func (p *crowdPass) Release() {
	p.table.Release()
	p.words.Release()
	p.stager.Release()
}

// plan fills the pieces and the lists, and returns how many bytes the lists hold.
func (p *crowdPass) plan(w *world.World) (size int) {
	clear(p.lists)
	p.pieces, p.lists = p.pieces[:0], p.lists[:0]
	add := func(list []byte) (first uint32) {
		first, size, p.lists = uint32(size/4), size+len(list), append(p.lists, list)
		return first
	}
	rows := func(m *mgl32.Mat4) [3]mgl32.Vec4 { return [3]mgl32.Vec4{m.Row(0), m.Row(1), m.Row(2)} }
	for stream := range w.Streams() {
		copies := add(wgpu.ToBytes(stream.Copies))
		for i := range stream.Pieces {
			piece := &stream.Pieces[i]
			p.pieces = append(p.pieces, crowdPiece{
				WorldFromModel: rows(&stream.WorldFromModel), CopyFromMesh: rows(&piece.CopyFromMesh),
				Copies: copies, Slots: add(wgpu.ToBytes(piece.Slots)), Count: uint32(len(piece.Slots)),
			})
		}
	}
	return size
}

// record comes after the scene's upload, which may overwrite the instances.
func (p *crowdPass) record(c *frame.Context, w *world.World, instances *wgpu.Buffer) {
	size := p.plan(w)
	if len(p.pieces) == 0 {
		p.Release()
		return
	}
	table, most := wgpu.ToBytes(p.pieces), uint32(0)
	for i := range p.pieces {
		most = max(most, p.pieces[i].Count)
	}
	reserve := func(b *gpu.GrowingBuffer, size int) error {
		b.Label, b.Usage = "crowds", wgpu.BufferUsageStorage
		_, err := b.Reserve(c.Device, nil, size)
		return err
	}
	frame.Check(errors.Join(reserve(&p.table, len(table)), reserve(&p.words, size)))
	c.Write(p.table.Buffer(), 0, table)
	p.stager.Begin()
	frame.Check(p.stager.Stage(c.Device, c.Encoder(), size, p.pack, func(staged gpu.Staged) error { return staged.Copy(0, p.words.Buffer(), 0, size) }))
	c.Counters.BytesUploaded += size

	pass := c.Compute("crowds", c.Bind("crowds", p.layout, gpu.Entries(0, gpu.Bind(instances), gpu.Bind(p.table.Buffer()), gpu.Bind(p.words.Buffer()))))
	pass.SetPipeline(p.pipeline)
	pass.DispatchWorkgroups(gpu.Workgroups(int(most), crowdWorkgroup), uint32(len(p.pieces)), 1)
}

func (p *crowdPass) pack(to []byte) {
	const bytesEach = 256 << 10
	parallel.RangesOf(bytesEach, len(to), func(first, end int) {
		start := 0
		for _, list := range p.lists {
			if from := max(first, start); from < min(end, start+len(list)) {
				copy(to[from:end], list[from-start:])
			}
			start += len(list)
		}
	})
}
