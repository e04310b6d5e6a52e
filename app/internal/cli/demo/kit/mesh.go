package kit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/yield"
)

// Sheet returns a smooth surface through a grid of points, each with its UV. From its front, columns
// run to the right and rows run up. A row that is given twice makes a crease. The columns one past
// each end are asked for too, so that a closed surface has no seam.
func Sheet(columns, rows int, point func(column, row int) (mgl32.Vec3, mgl32.Vec2)) *asset.Mesh {
	position := func(column, row int) mgl32.Vec3 {
		p, _ := point(column, min(max(row, 0), rows))
		return p
	}
	mesh := &asset.Mesh{}
	for row := range rows + 1 {
		for column := range columns + 1 {
			right := position(column+1, row).Sub(position(column-1, row))
			for _, other := range []int{row + 1, row - 1} { // a pole borrows from the next row
				if right.Len() < 1e-6 {
					right = position(column+1, other).Sub(position(column-1, other))
				}
			}
			p, uv := point(column, row)
			up := unit(position(column, row+1).Sub(p)).Add(unit(p.Sub(position(column, row-1))))
			addVertex(mesh, p, unit(right.Cross(up)), uv)
		}
	}
	addGrid(mesh, 0, columns, rows)
	return mesh
}

func addVertex(mesh *asset.Mesh, position, normal mgl32.Vec3, uv mgl32.Vec2) {
	yield.Every(len(mesh.Positions))
	mesh.Positions, mesh.Normals, mesh.UVs[0] = append(mesh.Positions, position), append(mesh.Normals, normal), append(mesh.UVs[0], uv)
}

// addGrid joins the vertices from first on, and leaves out triangles that have no area.
func addGrid(mesh *asset.Mesh, first, columns, rows int) {
	for cell := range columns * rows {
		low := uint32(first + cell + cell/columns)
		high := low + uint32(columns) + 1
		for _, corners := range [][3]uint32{{low, low + 1, high + 1}, {low, high + 1, high}} {
			if a, b, c := mesh.Positions[corners[0]], mesh.Positions[corners[1]], mesh.Positions[corners[2]]; a != b && b != c && c != a {
				mesh.Indices = append(mesh.Indices, corners[:]...)
			}
		}
	}
}

func unit(v mgl32.Vec3) mgl32.Vec3 { return v.Mul(1 / max(v.Len(), 1e-20)) }

// Circle returns the point of the unit circle after some turns.
func Circle(turns float32) (cos, sin float32) {
	s, c := math.Sincos(2 * math.Pi * float64(turns))
	return float32(c), float32(s)
}

// Lathe turns an outline of radii and heights, listed from the bottom up, around the Y axis. Sharp
// corners stay sharp.
func Lathe(sides int, outline ...mgl32.Vec2) *asset.Mesh { return Sweep(sides, 1, outline...) }

// Sweep is like [Lathe] for a share of a turn, whose middle is at -Z.
func Sweep(sides int, turns float32, outline ...mgl32.Vec2) *asset.Mesh {
	var rows []mgl32.Vec3 // with the distance along the outline last
	var along, widest float32
	for i, p := range outline {
		before, after := p.Sub(outline[max(i-1, 0)]), outline[min(i+1, len(outline)-1)].Sub(p)
		along, widest = along+before.Len(), max(widest, p.X())
		if rows = append(rows, p.Vec3(along)); before.Dot(after) < 0.6*before.Len()*after.Len() {
			rows = append(rows, p.Vec3(along))
		}
	}
	return Sheet(sides, len(rows)-1, func(column, row int) (mgl32.Vec3, mgl32.Vec2) {
		turned := turns * (float32(column)/float32(sides) - 0.5)
		cos, sin := Circle(turned)
		radius, y, along := rows[row].Elem()
		return mgl32.Vec3{-radius * sin, y, -radius * cos}, mgl32.Vec2{2 * math.Pi * widest * turned, -along}
	})
}

// Tube returns a pipe along a path from 0 to 1, which must never run straight along the Z axis.
func Tube(steps int, radius float32, path func(float32) mgl32.Vec3) *asset.Mesh {
	const sides = 20
	return Sheet(steps, sides, func(column, row int) (mgl32.Vec3, mgl32.Vec2) {
		t, around := float32(column)/float32(steps), float32(row)/sides
		ahead := unit(path(t + 1e-3).Sub(path(t - 1e-3)))
		side := unit(ahead.Cross(mgl32.Vec3{0, 0, 1}))
		cos, sin := Circle(around)
		return path(t).Add(side.Mul(radius * cos)).Add(side.Cross(ahead).Mul(radius * sin)), mgl32.Vec2{t, around}
	})
}

// roundedBox returns a box about the origin whose edges have a radius.
func roundedBox(size mgl32.Vec3, radius float32) *asset.Mesh {
	mesh := &asset.Mesh{}
	x, y, z := mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	core := func(axis mgl32.Vec3) mgl32.Vec3 { return axis.Mul(mgl32.Abs(axis.Dot(size))/2 - radius) }
	side, bend := [...]float32{-1, -1, 1, 1}, [...]float32{-1, 0, 0, 1}
	for _, face := range [][2]mgl32.Vec3{{x, y}, {x.Mul(-1), y}, {z, y}, {z.Mul(-1), y}, {x, z}, {x, z.Mul(-1)}} {
		right, up, out := face[0], face[1], face[0].Cross(face[1])
		first := len(mesh.Positions)
		for i := range 16 {
			normal := unit(out.Add(right.Mul(bend[i%4])).Add(up.Mul(bend[i/4])))
			p := core(out).Add(core(right).Mul(side[i%4])).Add(core(up).Mul(side[i/4])).Add(normal.Mul(radius))
			addVertex(mesh, p, normal, mgl32.Vec2{p.Dot(right), -p.Dot(up)})
		}
		addGrid(mesh, first, 3, 3)
	}
	return mesh
}
