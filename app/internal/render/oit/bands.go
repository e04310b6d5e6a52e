package oit

import (
	"image"
	"iter"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu"
)

const (
	// A view is cut into more bands than this only if its pixels' own nodes need it.
	mostBands = 32
	// The largest texture's side, squared, over the pixels of a band.
	tableBands = 1024
)

// bands cuts a view into rows whose fragments fit the lists.
type bands struct {
	table  *wgpu.Buffer // the start of the lists' header, for each band
	demand *gpu.Feedback[uint32]
	// As last cut, in the frame of that number.
	size           image.Point
	capacity, rows int
	number         uint64
}

func bandsOf(v *frame.View) *bands {
	return frame.Keep(v, footprint.Targets, func(scope *gpu.Scope) *bands {
		return &bands{
			table:  scope.Buffer("bands", tableBands*bandBytes, wgpu.BufferUsageCopySrc|wgpu.BufferUsageCopyDst),
			demand: gpu.NewFeedback[uint32](scope, "fragments"),
		}
	})
}

// fitting returns the most rows of a band that fill some share of the lists, going by the last frames.
func (b *bands) fitting(size image.Point, capacity int, share float64) int {
	pooled, _ := b.demand.Latest()
	rows := max(int(share*float64(capacity-1))/(size.X+int(pooled)), (size.Y+mostBands-1)/mostBands)
	return max(min(rows, capacity/2/size.X, size.Y), 1)
}

// cut sizes this frame's bands, and returns how many there are.
func (b *bands) cut(c *frame.Context, size image.Point, capacity int) int {
	const headroom = 0.8
	count := int(gpu.Workgroups(size.Y, b.fitting(size, capacity, headroom)))
	if rows := int(gpu.Workgroups(size.Y, count)); rows != b.rows || size != b.size || capacity != b.capacity {
		b.rows, b.size, b.capacity = rows, size, capacity
		var table [][4]uint32
		for top := 0; top < size.Y; top += rows {
			table = append(table, [4]uint32{0, uint32(top), uint32(min(rows, size.Y-top)), uint32(capacity)})
		}
		c.Write(b.table, 0, wgpu.ToBytes(table))
	}
	b.number = c.Number
	return count
}

// each empties the lists for each band in turn.
func (b *bands) each(c *frame.Context, l *lists) iter.Seq[image.Rectangle] {
	size := b.size
	return func(yield func(image.Rectangle) bool) {
		for i := 0; i*b.rows < size.Y; i++ {
			encoder := l.use.Hoist(c.Encoder())
			if i == 0 {
				gpu.Outside(encoder).ClearBuffer(l.words, demandOffset, 4)
			}
			gpu.Outside(encoder).CopyBufferToBuffer(b.table, uint64(i*bandBytes), l.words, 0, bandBytes)
			gpu.Outside(encoder).ClearBuffer(l.words, uint64(headerBytes+l.capacity*nodeBytes), uint64(b.rows*size.X*headBytes))
			if l.features&material.Glass != 0 {
				gpu.Outside(encoder).ClearBuffer(l.solids, 0, uint64(solidsBytes+gpu.Workgroups(size.X, solidTile)*gpu.Workgroups(b.rows, solidTile)*solidTileBytes))
			}
			if !yield(image.Rect(0, i*b.rows, size.X, min((i+1)*b.rows, size.Y))) {
				return
			}
		}
		c.AfterSubmit(b.demand)
		b.demand.Record(c.Encoder(), l.words, demandOffset)
	}
}

// Fitted reports whether a view's last frame kept all the fragments that another could. It may wait for the GPU.
func (p *Pass) Fitted(c *frame.Context, v *frame.View) bool {
	if p.lists.capacity == 0 {
		return true
	}
	gpu.Wait(c.Device)
	b := bandsOf(v)
	return b.number != c.Number || b.rows <= b.fitting(b.size, b.capacity, 1)
}
