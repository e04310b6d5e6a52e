package asset_test

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

func ExampleTransform() {
	at := asset.At(0, 0, 5).Turned(math.Pi/2, 0).Scaled(2, 2, 2)
	nose := mgl32.TransformCoordinate(mgl32.Vec3{0, 0, -1}, at.Matrix())
	fmt.Printf("%.0f\n", nose)
	// Output: [-2 0 5]
}

// With no normals, a mesh is shaded flat.
func ExampleMesh() {
	sail := &asset.Mesh{Positions: []mgl32.Vec3{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}, Indices: []uint32{0, 1, 2}}
	fmt.Println(sail.Validate(), sail.Bounds().Size())
	// Output: <nil> [2 3 0]
}

// A leaf is there only where its picture is opaque, and is seen from both sides.
func ExampleMaterial() {
	leaf := asset.NewMaterial(mgl32.Vec3{0.1, 0.4, 0.05}, 0.6)
	leaf.BaseColorMap.Image = image.NewNRGBA(image.Rect(0, 0, 64, 64))
	leaf.AlphaMode, leaf.DoubleSided = asset.Mask, true
	fmt.Println("cut below an alpha of", leaf.AlphaCutoff)
	// Output: cut below an alpha of 0.5
}

// A street lamp is a pole, and a light at its top.
func ExampleModel() {
	pole := asset.Part{Mesh: asset.Cylinder(12), Material: asset.NewMaterial(mgl32.Vec3{0.1, 0.1, 0.1}, 0.5)}
	lamp := &asset.Model{Nodes: []asset.Node{
		{Parent: asset.NoParent, Transform: asset.At(0, 2, 0).Scaled(0.1, 4, 0.1), Parts: []asset.Part{pole}},
		{Parent: asset.NoParent, Transform: asset.At(0, 4.2, 0), Light: &asset.Light{Color: mgl32.Vec3{1, 0.7, 0.4}, Intensity: 30}},
	}}
	fmt.Println(lamp.Validate(), lamp.Bounds(asset.Pose{}).Max.Y())
	// Output: <nil> 4
}

// A game finds a hand in a pose, to put something in it.
func ExamplePoser() {
	const arm, hand = 0, 1
	figure := &asset.Model{
		Nodes: []asset.Node{arm: {Parent: asset.NoParent}, hand: {Parent: arm, Transform: asset.At(1, 0, 0)}},
		Clips: []asset.Clip{{Name: "raise", Channels: []asset.Channel{
			{Node: arm, Property: asset.Position, Times: []float32{0, 2}, Values: []float32{0, 0, 0, 0, 1, 0}},
		}}},
	}
	poser := asset.NewPoser(figure)
	poser.Set(asset.Pose{Play: asset.Play{Clip: "raise", Seconds: 1}})
	fmt.Println(poser.ModelFromNode(hand).Col(3).Vec3())
	// Output: [1 0.5 0]
}
