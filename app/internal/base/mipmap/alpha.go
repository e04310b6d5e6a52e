package mipmap

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/sconce3d/sconce/gpu/yield"
)

// plane is one byte for each texel of a level.
type plane struct {
	values []uint8
	width  int
	// For each column and row, the one before it, itself and the one after.
	columns, rows [][3]int
}

func alphaOf(level *image.NRGBA, use Use) plane {
	p := plane{
		values: make([]uint8, len(level.Pix)/4), width: level.Rect.Dx(),
		columns: neighbours(level.Rect.Dx(), use.RepeatU), rows: neighbours(level.Rect.Dy(), use.RepeatV),
	}
	for i := range p.values {
		p.values[i] = level.Pix[4*i+3]
	}
	return p
}

func neighbours(length int, repeat bool) [][3]int {
	all := make([][3]int, length)
	for i := range all {
		all[i] = [3]int{max(i-1, 0), i, min(i+1, length-1)}
	}
	if repeat {
		all[0][0], all[length-1][2] = length-1, 0
	}
	return all
}

// extremes returns the least and the greatest of a texel and its eight neighbours.
func (p *plane) extremes(x, y int) (least, most uint8) {
	least, column := uint8(255), &p.columns[x]
	for _, row := range &p.rows[y] {
		line := p.values[row*p.width:]
		a, b, c := line[column[0]], line[column[1]], line[column[2]]
		least, most = min(least, a, b, c), max(most, a, b, c)
	}
	return least, most
}

// run is how many texels flat tests at once.
const run = 8

// flat reports whether the run of texels from x, y and all their neighbours have one value, as most of a mask does.
func (p *plane) flat(x, y int) bool {
	if x%run != 1 || x+run >= p.width {
		return false
	}
	var differences uint64
	same := uint64(p.values[y*p.width+x]) * 0x0101_0101_0101_0101
	for _, row := range &p.rows[y] {
		line := p.values[row*p.width+x-1:]
		differences |= (binary.LittleEndian.Uint64(line) ^ same) | (binary.LittleEndian.Uint64(line[2:]) ^ same)
	}
	return differences == 0
}

// threshold is a cutoff in a plane's units. An alpha that equals its cutoff is solid, however that was rounded.
func threshold(cutoff float32) float32 { return cutoff * 255 * (1 - 1e-6) }

// tested returns 255 for each texel that passes an alpha test, and 0 for the others.
func (p plane) tested(cutoff float32) plane {
	passed := make([]uint8, len(p.values))
	for i, alpha := range p.values {
		if float32(alpha) >= threshold(cutoff) {
			passed[i] = 255
		}
	}
	p.values = passed
	return p
}

// coverage returns the share of each texel that passes the alpha test when it is magnified.
func (p plane) coverage(use Use) plane {
	shares := p.tested(use.Cutoff)
	if use.Nearest {
		return shares
	}
	cutoff := threshold(use.Cutoff)
	for y := range p.rows {
		yield.IfDue()
		for x := 0; x < p.width; x++ {
			if p.flat(x, y) {
				x += run - 1
			} else if least, most := p.extremes(x, y); float32(least) < cutoff && float32(most) >= cutoff {
				shares.values[y*p.width+x] = p.edgeCoverage(x, y, cutoff)
			}
		}
	}
	return shares
}

// edgeCoverage tests the interpolated alpha at Hammersley's points.
func (p *plane) edgeCoverage(x, y int, cutoff float32) uint8 {
	const points = 16
	var around [3][3]float32
	for j, row := range &p.rows[y] {
		for i, column := range &p.columns[x] {
			around[j][i] = float32(p.values[row*p.width+column])
		}
	}
	passed := 0
	for k := range uint8(points) {
		// In sixteenths of a texel, from the centre of the neighbour before.
		u, v := k+points/2, bits.Reverse8(k)>>4+points/2
		i, j, across, down := u/points, v/points, (float32(u%points)+0.5)/points, (float32(v%points)+0.5)/points
		above := around[j][i] + across*(around[j][i+1]-around[j][i])
		below := around[j+1][i] + across*(around[j+1][i+1]-around[j+1][i])
		if above+down*(below-above) >= cutoff {
			passed++
		}
	}
	return uint8((255*passed + points/2) / points)
}
