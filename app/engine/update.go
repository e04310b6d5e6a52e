package engine

import (
	"errors"
	"fmt"
	"image"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/decalfx"
)

// UpdateImage replaces the pixels shown for img in every material and [Image], now or later. pixels must have the same
// size. It is copied, so you can reuse it at once. img itself is not modified, and you must not modify it.
func (e *Engine) UpdateImage(img, pixels *image.NRGBA) error {
	switch {
	case img == nil || pixels == nil:
		return errors.New("updating an image: it or its new pixels are nil")
	case img == pixels:
		return errors.New("updating an image: the new pixels need a buffer of their own, as the engine may be reading the image")
	case img.Rect.Size() != pixels.Rect.Size():
		return fmt.Errorf("updating an image: it is %dx%d, and the new pixels are %dx%d", img.Rect.Dx(), img.Rect.Dy(), pixels.Rect.Dx(), pixels.Rect.Dy())
	case pixels.Rect.Empty():
		return nil
	}
	own := image.NewNRGBA(img.Rect)
	if last := pixels.Stride*(own.Rect.Dy()-1) + own.Stride; pixels.Stride < 0 || len(pixels.Pix) < last {
		return fmt.Errorf("updating an image: the new pixels have %d bytes with a stride of %d, too few for their size", len(pixels.Pix), pixels.Stride)
	}
	for y := range own.Rect.Dy() {
		copy(own.Pix[y*own.Stride:][:own.Stride], pixels.Pix[y*pixels.Stride:])
	}
	e.updates.put(func(u *command.Updates) { u.Images.Set(img, own) })
	return nil
}

// UpdateEffectImage replaces the image shown for img in every effect and projector, now or later. The size may differ.
func (e *Engine) UpdateEffectImage(img, with *decalfx.Image) error {
	if img == nil || with == nil {
		return errors.New("updating an effect's image: it or the new one is nil")
	}
	own := *with // which may be img itself, and that must not keep itself alive
	e.updates.put(func(u *command.Updates) { u.EffectImages.Set(img, &own) })
	return nil
}

// UpdateMesh replaces the geometry shown for mesh in every model, now or later. contents is copied, so you can reuse it
// at once. mesh itself is not modified, and you must not modify it.
//
// The numbers of vertices and indices may change, and a triangle or line mesh without skinning or morphs may become
// empty. The topology, the number of Morphs, and which of Normals, Tangents, Colors and Influences are present must
// stay the same. Influences must not use a higher joint index than the original's highest.
func (e *Engine) UpdateMesh(mesh, contents *asset.Mesh) error {
	own, err := nextMesh(mesh, contents)
	if err != nil {
		return fmt.Errorf("updating a mesh: %w", err)
	}
	e.updates.put(func(u *command.Updates) { u.Meshes.Set(mesh, own) })
	return nil
}
