package demo

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
)

// layeredFinishes returns velvet, glass, car paint and brushed metal.
func layeredFinishes() [4]*asset.Material {
	velvet := kit.Plain(0x2c0838, 1)
	velvet.Specular, velvet.SheenColor, velvet.SheenRoughness = 0, asset.SRGB(0xe678e0), 0.5

	glass := kit.Plain(0xffffff, 0)
	glass.Transmission, glass.Thickness, glass.Dispersion = 1, 1, 0.4
	glass.AttenuationColor, glass.AttenuationDistance = mgl32.Vec3{0.75, 0.95, 0.9}, 1

	paint := kit.Metal(0x1848d0, 0.42)
	paint.Metallic, paint.Clearcoat, paint.ClearcoatRoughness = 0.8, 1, 0.03

	brushed := kit.Metal(0xe4e2de, 0.2)
	brushed.Anisotropy = 0.75
	return [...]*asset.Material{velvet, glass, paint, brushed}
}
