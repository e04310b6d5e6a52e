package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/widget"
)

// reach is how many cells the grid has on each side of an axis.
const reach = 10

// GridModel returns the lines on the ground, each a unit from the next.
func GridModel() *asset.Model {
	mesh := &asset.Mesh{Topology: asset.Lines}
	for i := -reach; i <= reach; i++ {
		for _, along := range [...]int{0, 2} {
			ink, through := widget.Hex(0x7b7e86), axes[2-along].Mul(float32(i))
			if i == 0 {
				ink = axisColors[along].Add(ink).Mul(0.5)
			}
			mesh.Indices = append(mesh.Indices, uint32(len(mesh.Positions)), uint32(len(mesh.Positions)+1))
			mesh.Positions = append(mesh.Positions, through.Sub(axes[along].Mul(reach)), through.Add(axes[along].Mul(reach)))
			mesh.Colors = append(mesh.Colors, ink, ink)
		}
	}
	lines := asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)
	lines.Unlit, lines.NoShadow = true, true
	return asset.NewModel(mesh, lines)
}

// drawGrid puts it just under any floor, and in a layer that projectors and monitors miss.
func (p *Panel) drawGrid() {
	if cell := float32(math.Pow(10, math.Round(math.Log10(float64(p.orbit.distance)/10)))); !p.Through && p.Session.GuideLayer() != 0 {
		// A line is a pixel wide, and must not show through at its far end.
		at := asset.At(0, -2*p.lens.halfHeight(p.orbit.distance+reach*cell)/p.lens.box.H, 0).Scaled(cell, cell, cell)
		p.UI.Tick.Draw(engine.Draw{ID: 1, Model: p.Grid, Transform: at, Teleport: true, Layers: p.Session.GuideLayer()})
	}
}
