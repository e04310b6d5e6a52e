package instancing_test

import (
	"encoding/binary"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/instancing"
)

// Four of a row of triangles are ahead of the camera.
func ExampleScene() {
	positions, err := binary.Append(nil, binary.LittleEndian, []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}})
	check(err)
	scene, err := instancing.NewScene(instancing.Config{})
	check(err)
	mesh, err := scene.AddMesh(instancing.Mesh{
		Streams: [][]byte{positions}, Indices: []uint32{0, 1, 2}, Bounds: aabb.Box{Max: mgl32.Vec3{1, 1, 0}},
	})
	check(err)
	for z := range 10 {
		_, err := scene.Add(instancing.Instance{Mesh: mesh, Transform: mgl32.Translate3D(0, 0, float32(10*z-35)), Layers: 1})
		check(err)
	}
	eye := camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: camera.Perspective(1, 1, 0.1, 100, camera.Reversed)}
	fmt.Println(len(scene.Cull(instancing.View{Frustum: eye.Frustum(), Layers: 1})), "of", scene.Len())
	// Output: 4 of 10
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
