package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/shadowatlas"
)

// scene is all that is drawn. Nothing in it moves.
type scene struct {
	solids []solid
	lamps  []lamp
	// sunDirection is the unit direction in which the sun's light travels.
	sunDirection, sunLux mgl32.Vec3
	sky                  sh.Panorama
	// The larger the lights, the softer their shadows. The angle is across the sun's disc, in radians.
	sunAngle, lampRadius float32
}

// solid is a list of triangles in the world, all of one material.
type solid []vertex

// vertex is struct Vertex in WGSL.
type vertex struct {
	position, normal mgl32.Vec3
	material
}

type material struct {
	albedo mgl32.Vec3
	// Polish is 1 less the roughness, so 0 is matte. A metal has no diffuse light.
	polish, metal float32
}

// lamp is a point light: struct Lamp in WGSL.
type lamp struct {
	position mgl32.Vec3
	reach    float32
	candela  mgl32.Vec3
	shadow   shadowatlas.Word
}

// loggia is a room late in the day, with a polished floor, a red wall under an open roof, and lanterns in the shade.
func loggia() scene {
	type v = mgl32.Vec3
	plaster, red := material{albedo: v{0.7, 0.68, 0.63}}, material{albedo: v{0.7, 0.09, 0.04}}
	wood, brass := material{albedo: v{0.3, 0.17, 0.09}}, material{v{0.95, 0.8, 0.55}, 0.95, 1}
	s := scene{
		solids: []solid{
			box(v{-5.2, -0.2, -5.2}, v{5.2, 0, 6}, material{v{0.5, 0.48, 0.44}, 0.9, 0}),
			box(v{-5.2, 0, -5}, v{-5, 3.5, 6}, red),
			box(v{5, 0, -5}, v{5.2, 3.5, 6}, plaster),
			box(v{-5.2, 0, -5.2}, v{5.2, 3.5, -5}, plaster),
			box(v{-5, 3.1, -5}, v{5, 3.5, -2.3}, plaster),
			sphere(v{-2, 0.7, 0.1}, 0.7, brass),
		},
		lamps: []lamp{
			{position: v{-0.7, 0.55, -3.7}, reach: 8, candela: v{0.15, 2.6, 2}},
			{position: v{3.2, 0.55, -3.7}, reach: 8, candela: v{0.9, 0.8, 5}},
			{position: v{1.9, 0.55, 0.3}, reach: 8, candela: v{2.4, 1, 0.15}},
		},
		sunDirection: v{-0.8, -0.52, 0.1}.Normalize(),
		sunLux:       v{3.2, 2.4, 1.4},
		sky:          sh.Panorama{Width: 1, Height: 1, Pixels: []v{{0.03, 0.06, 0.14}}},
		sunAngle:     0.025,
		lampRadius:   0.02,
	}
	for x := float32(-3.75); x < 5; x += 2.5 {
		s.solids = append(s.solids, box(v{x - 0.2, 0, -2.8}, v{x + 0.2, 3.1, -2.4}, plaster))
	}
	for z := float32(-1.3); z < 6; z += 1.1 {
		s.solids = append(s.solids, box(v{-5, 3.3, z}, v{5, 3.5, z + 0.2}, wood))
	}
	for _, lamp := range s.lamps {
		x, z := lamp.position.X(), lamp.position.Z()
		s.solids = append(s.solids, box(v{x - 0.25, 0.85, z - 0.25}, v{x + 0.25, 0.89, z + 0.25}, wood))
		for bar := range 10 {
			foot := v{x, 0, z}.Add(mgl32.Rotate3DY(float32(bar) * math.Pi / 5).Mul3x1(v{0.21, 0, 0}))
			s.solids = append(s.solids, box(foot.Sub(v{0.02, 0, 0.02}), foot.Add(v{0.02, 0.85, 0.02}), wood))
		}
	}
	return s
}

// quad is the corners of a square's two triangles, anticlockwise.
var quad = [6][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}

func box(low, high mgl32.Vec3, m material) (s solid) {
	ends := [2]mgl32.Vec3{low, high}
	for face := range 6 {
		axis, end := face/2, face%2
		a, b := (axis+2-end)%3, (axis+1+end)%3
		for _, corner := range quad {
			v := vertex{position: ends[end], material: m}
			v.position[a], v.position[b] = ends[corner[0]][a], ends[corner[1]][b]
			v.normal[axis] = float32(2*end - 1)
			s = append(s, v)
		}
	}
	return s
}

func sphere(centre mgl32.Vec3, radius float32, m material) (s solid) {
	const rings = 32
	for cell := range 2 * rings * rings {
		for _, corner := range quad {
			down, around := float32(cell%rings+corner[0]), float32(cell/rings+corner[1])
			normal := mgl32.SphericalToCartesian(1, down*math.Pi/rings, around*math.Pi/rings)
			s = append(s, vertex{centre.Add(normal.Mul(radius)), normal, m})
		}
	}
	return s
}
