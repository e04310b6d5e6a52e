package main

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/instancing"
)

const townReach = 120 // metres from the middle to each edge

type vertex struct{ position, normal mgl32.Vec3 }

// newTown gives each plot a paving slab and a house, which is stretched, turned and often mirrored.
func newTown() (*instancing.Scene, error) {
	scene, err := instancing.NewScene(instancing.Config{VertexStrides: []int{24}})
	if err != nil {
		return nil, err
	}
	box, err := scene.AddMesh(unitBox())
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 2))
	colours := []uint32{0x5a7fe0, 0x8fcff2, 0xdef1f4, 0x9ab281, 0x5b403d} // blue, green and red bytes
	for x := float32(-townReach); x <= townReach; x += 3 {
		for z := float32(-townReach); z <= townReach; z += 3 {
			plot, height := mgl32.Translate3D(x, 0, z), 0.6+1.6*float32(random.ExpFloat64())
			house := mgl32.HomogRotate3DY(random.Float32() / 2).Mul4(mgl32.Scale3D(float32(random.IntN(2))*3.6-1.8, height, 1.4))
			for _, in := range []instancing.Instance{
				{Mesh: box, Layers: 1, Transform: plot.Mul4(mgl32.Scale3D(3, -0.1, 3)), Data: [2]uint32{0x8c9296}},
				{Mesh: box, Layers: 1, Transform: plot.Mul4(house), Data: [2]uint32{colours[random.IntN(len(colours))]}},
			} {
				if _, err := scene.Add(in); err != nil {
					return nil, err
				}
			}
		}
	}
	return scene, nil
}

// unitBox stands on its pivot.
func unitBox() instancing.Mesh {
	var vertices []vertex
	var indices []uint32
	for face := range 6 {
		var normal, across mgl32.Vec3
		normal[face/2], across[(face/2+1)%3] = float32(face%2*2-1), 1
		up, first := normal.Cross(across), uint32(len(vertices))
		for _, corner := range []mgl32.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
			position := normal.Add(across.Mul(corner[0])).Add(up.Mul(corner[1])).Add(mgl32.Vec3{0, 1, 0}).Mul(0.5)
			vertices = append(vertices, vertex{position, normal})
		}
		indices = append(indices, first, first+1, first+2, first, first+2, first+3)
	}
	return instancing.Mesh{Streams: [][]byte{wgpu.ToBytes(vertices)}, Indices: indices, Min: mgl32.Vec3{-0.5, 0, -0.5}, Max: mgl32.Vec3{0.5, 1, 0.5}}
}
