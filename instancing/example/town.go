package main

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu/demo"
	"github.com/sconce3d/sconce/instancing"
)

const townReach = 120 // metres from the middle to each edge

type vertex struct{ position, normal mgl32.Vec3 }

// newTown gives each plot a paving slab and a house, which is stretched, turned and often mirrored.
// A house loses its chimney in the distance.
func newTown() *instancing.Scene {
	scene := demo.Must(instancing.NewScene(instancing.Config{VertexStrides: []int{24}}))
	body, chimney := mgl32.Ident4(), mgl32.Translate3D(0.25, 1, 0.2).Mul4(mgl32.Scale3D(0.15, 0.2, 0.2))
	box, full := demo.Must(scene.AddMesh(boxes(body))), demo.Must(scene.AddMesh(boxes(body, chimney)))
	houses := demo.Must(scene.AddLOD(instancing.LOD{Centre: mgl32.Vec3{0, 0.5, 0}, Radius: 0.5, Levels: []instancing.Level{{Mesh: full, MinSize: 0.04}, {Mesh: box}}}))
	random := rand.New(rand.NewPCG(1, 2))
	colours := []uint32{0x5a7fe0, 0x8fcff2, 0xdef1f4, 0x9ab281, 0x5b403d} // blue, green and red bytes
	for x := float32(-townReach); x <= townReach; x += 3 {
		for z := float32(-townReach); z <= townReach; z += 3 {
			plot, height := mgl32.Translate3D(x, 0, z), 0.6+1.6*float32(random.ExpFloat64())
			house := mgl32.HomogRotate3DY(random.Float32() / 2).Mul4(mgl32.Scale3D(float32(random.IntN(2))*3.6-1.8, height, 1.4))
			demo.Must(scene.Add(instancing.Instance{Mesh: box, Layers: 1, Transform: plot.Mul4(mgl32.Scale3D(3, -0.1, 3)), Data: [2]uint32{0x8c9296}}))
			demo.Must(scene.Add(instancing.Instance{LOD: houses, Layers: 1, Transform: plot.Mul4(house), Data: [2]uint32{colours[random.IntN(len(colours))]}}))
		}
	}
	return scene
}

// boxes joins unit boxes that stand on their pivots, each moved and scaled.
func boxes(places ...mgl32.Mat4) instancing.Mesh {
	var mesh instancing.Mesh
	var vertices []vertex
	for face := range 6 * len(places) {
		var normal, across mgl32.Vec3
		normal[face/2%3], across[(face/2+1)%3] = float32(face%2*2-1), 1
		up, first := normal.Cross(across), uint32(len(vertices))
		for _, corner := range []mgl32.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
			position := normal.Add(across.Mul(corner[0])).Add(up.Mul(corner[1])).Add(mgl32.Vec3{0, 1, 0}).Mul(0.5)
			position = mgl32.TransformCoordinate(position, places[face/6])
			vertices = append(vertices, vertex{position, normal})
			for i, x := range position {
				mesh.Bounds.Min[i], mesh.Bounds.Max[i] = min(mesh.Bounds.Min[i], x), max(mesh.Bounds.Max[i], x)
			}
		}
		mesh.Indices = append(mesh.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	mesh.Streams = [][]byte{wgpu.ToBytes(vertices)}
	return mesh
}
