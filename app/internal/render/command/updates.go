package command

import (
	"image"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/decalfx"
)

// Updates are new contents for images and meshes, which go on being known by their own addresses.
// The contents have been checked as the engine describes, and never change.
type Updates struct {
	Images       shared.Latest[image.NRGBA]
	Meshes       shared.Latest[asset.Mesh]
	EffectImages shared.Latest[decalfx.Image]
}

// Merge takes in newer updates.
func (u *Updates) Merge(newer *Updates) {
	u.Images.Merge(&newer.Images)
	u.Meshes.Merge(&newer.Meshes)
	u.EffectImages.Merge(&newer.EffectImages)
}

// Sweep frees the contents of what nothing uses any more.
func (u *Updates) Sweep() {
	u.Images.Sweep()
	u.Meshes.Sweep()
	u.EffectImages.Sweep()
}
