package engine

import (
	"errors"
	"fmt"
	"image"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/decalfx"
)

// UpdateImage shows other pixels, of the same size, wherever a material or an [Image] has img, now or later.
// It copies them, so the game may use its buffer again at once. It leaves img itself as it is, and so must the game.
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

// UpdateEffectImage shows another image, of any size, wherever an effect or a projector has img, now or later.
func (e *Engine) UpdateEffectImage(img, with *decalfx.Image) error {
	if img == nil || with == nil {
		return errors.New("updating an effect's image: it or the new one is nil")
	}
	own := *with // which may be img itself, and that must not keep itself alive
	e.updates.put(func(u *command.Updates) { u.EffectImages.Set(img, &own) })
	return nil
}

// UpdateMesh shows other geometry wherever a model has mesh, now or later. It copies the contents, so the game may
// use its buffers again at once. It leaves mesh itself as it is, and so must the game.
//
// The numbers of vertices and indices may change, and rigid triangles or lines may have none. The topology stays, and so does
// which of Normals, Tangents, Colors and Influences the mesh has, and its number of Morphs. Influences name no later joint.
func (e *Engine) UpdateMesh(mesh, contents *asset.Mesh) error {
	own, err := nextMesh(mesh, contents)
	if err != nil {
		return fmt.Errorf("updating a mesh: %w", err)
	}
	e.updates.put(func(u *command.Updates) { u.Meshes.Set(mesh, own) })
	return nil
}
