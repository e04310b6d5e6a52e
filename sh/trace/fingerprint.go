package trace

import (
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"hash/fnv"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

type digest = [sha256.Size]byte

// Fingerprint returns a hash of the scene's geometry, materials and lights. It ignores the order of edits, vertices and
// triangles, unused meshes and materials, normals, hooks, the sizes of lights, and a material's Coat and Gloss.
// Positions and colours are rounded first, so that machines whose arithmetic differs in the last bit almost always
// agree. The hash is the same in every release. Computing it reads every image and instance.
func (s *Snapshot) Fingerprint() [32]byte {
	// A sum of hashes has no order.
	var sum [sha256.Size / 8]uint64
	var text summary
	add := func() {
		d := sha256.Sum256(text)
		for i := range sum {
			sum[i] += binary.LittleEndian.Uint64(d[8*i:])
		}
		text = text[:0]
	}
	for part := range s.shown() {
		if part.transient {
			continue
		}
		mesh, material, m := part.mesh.digest(), part.material.digest(), &part.transform
		text = append(append(text, mesh[:]...), material[:]...)
		text.scaled(m[0][0], m[0][1], m[0][2], m[1][0], m[1][1], m[1][2], m[2][0], m[2][1], m[2][2])
		text.fixed(m[3][:]...)
		add()
	}
	for _, lamp := range s.lamps.All() {
		text.fixed(lamp.Position[:]...)
		text.fixed(lamp.Range, lamp.InnerCone, lamp.OuterCone, float32(bit(lamp.NoShadow)))
		text.scaled(lamp.Direction[:]...)
		text.scaled(lamp.Intensity[:]...)
		add()
	}
	for _, sun := range s.suns.All() {
		text.fixed(float32(bit(sun.NoShadow)))
		text.scaled(sun.Direction[:]...)
		text.scaled(sun.Illuminance[:]...)
		add()
	}
	for _, word := range sum {
		text = binary.LittleEndian.AppendUint64(text, word)
	}
	return sha256.Sum256(text)
}

// summary is rounded numbers, to be hashed.
type summary []byte

// fixed appends numbers to about a thousandth.
func (s *summary) fixed(numbers ...float32) {
	for _, n := range numbers {
		*s = binary.AppendVarint(*s, int64(math.Round(float64(mgl32.Clamp(n, -farthest, farthest))*1024)))
	}
}

// scaled appends numbers to about a thousandth of the largest, and that one to a thousandth of itself.
func (s *summary) scaled(numbers ...float32) {
	largest := float32(1e-30)
	for _, n := range numbers {
		largest = max(largest, abs(n))
	}
	s.fixed(float32(math.Log2(float64(largest))))
	for _, n := range numbers {
		s.fixed(n / largest)
	}
}

func (m *mesh) hash() digest {
	largest := float32(1e-30)
	for _, p := range m.Positions {
		largest = max(largest, abs(p[0]), abs(p[1]), abs(p[2]))
	}
	var text summary
	h, vertices := fnv.New64a(), make([]uint64, len(m.Positions))
	hashText := func() uint64 {
		h.Reset()
		h.Write(text)
		text = text[:0]
		return h.Sum64()
	}
	for i, p := range m.Positions {
		text.fixed(p[0]/largest, p[1]/largest, p[2]/largest)
		for _, uvs := range m.UVs {
			if i < len(uvs) {
				text.fixed(uvs[i][:]...)
			}
		}
		if i < len(m.Colors) {
			text.fixed(m.Colors[i][:]...)
		}
		vertices[i] = hashText()
	}
	var sum uint64
	for triangle := range slices.Chunk(m.Indices, 3) {
		for _, corner := range triangle {
			text = binary.LittleEndian.AppendUint64(text, vertices[corner])
		}
		sum += hashText()
	}
	text.scaled(largest)
	return sha256.Sum256(binary.LittleEndian.AppendUint64(text, sum))
}

func (m *material) hash() digest {
	h := sha256.New()
	var text summary
	text.fixed(m.Color[:]...)
	text.scaled(m.Emission[:]...)
	text.fixed(m.AlphaCutoff, float32(bit(m.Unlit)), float32(bit(m.DoubleSided)), float32(bit(m.NoShadow)))
	for _, at := range [...]*Map{&m.ColorMap, &m.EmissionMap} {
		if text.fixed(float32(bit(at.Image != nil))); at.Image == nil {
			continue
		}
		text.fixed(at.Transform[:]...)
		text.fixed(float32(at.UVSet), float32(at.WrapU), float32(at.WrapV), float32(at.Image.Rect.Dy()))
		for row := range at.Image.Rect.Dy() {
			hashList(h, at.Image.Pix[row*at.Image.Stride:][:4*at.Image.Rect.Dx()])
		}
	}
	hashList(h, text)
	return digest(h.Sum(nil))
}

func hashList(h hash.Hash, list []byte) {
	h.Write(binary.AppendUvarint(nil, uint64(len(list))))
	h.Write(list)
}
