package demo

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/script"
)

// materials shows rows of spheres from polished to rough.
func materials() *script.Scene {
	model := &asset.Model{}
	add := func(mesh *asset.Mesh, material *asset.Material, at asset.Transform) {
		model.Nodes = append(model.Nodes, asset.Node{Parent: asset.NoParent, Transform: at, Parts: []asset.Part{{Mesh: mesh, Material: material}}})
	}
	cube, sphere := asset.Cube(), asset.Sphere(64)
	stone := asset.NewMaterial(mgl32.Vec3{0.2, 0.19, 0.18}, 0.6)
	rows := []struct {
		color    mgl32.Vec3
		metallic float32
	}{{mgl32.Vec3{0.55, 0.03, 0.02}, 0}, {mgl32.Vec3{1, 0.77, 0.34}, 1}, {mgl32.Vec3{0.03, 0.2, 0.3}, 0}, {mgl32.Vec3{0.95, 0.93, 0.88}, 1}}
	for i, row := range rows {
		top, z := 0.55*float32(i), -1.3*float32(i)
		add(cube, stone, asset.At(0, (top-0.4)/2, z).Scaled(9, top+0.4, 1.3))
		for k := range 7 {
			material := asset.NewMaterial(row.color, 0.05+0.95*float32(k)/6)
			material.Metallic = row.metallic
			add(sphere, material, asset.At(1.2*float32(k-3), top+0.5, z))
		}
	}
	model.Nodes = append(model.Nodes, asset.Node{
		Parent: asset.NoParent, Transform: asset.At(3.5, 4, 9.5).LookingAt(mgl32.Vec3{0.1, 0.8, -1.5}), Camera: &asset.Camera{Name: "front", FovY: 0.54, Near: 0.1},
	})
	return script.OfModel(model)
}
