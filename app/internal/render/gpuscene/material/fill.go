package material

import (
	"fmt"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/base/mipmap"
	"github.com/sconce3d/sconce/gpu"
)

// fill creates a texture, and uploads what it shows.
func (t *textures) fill(texture *Texture, key textureKey) error {
	if key.target != nil {
		what, size := fmt.Sprintf("target %q", key.target.Name), image.Pt(key.target.Width, key.target.Height)
		if err := limits.CheckPicture(size.X, size.Y); err != nil {
			return fmt.Errorf("%s: %w", what, err)
		}
		if err := t.checkSize(what, size); err != nil {
			return err
		}
		return texture.createTarget(size)
	}
	if key.compressed != nil {
		if err := t.fillFromKTX2(texture, key.compressed.KTX2, key.use); err != nil {
			return fmt.Errorf("a KTX2 image: %w", err)
		}
		return nil
	}
	if err := t.checkSize("an image", key.image.Rect.Size()); err != nil {
		return err
	}
	return t.fillFromImage(texture, t.latest.Of(key.image), key.use)
}

func (t *textures) fillFromImage(texture *Texture, img *image.NRGBA, use mipmap.Use) (err error) {
	if !use.SeeThrough || img.Opaque() {
		err = t.createDrawn(texture, img.Rect.Size(), use.SRGB)
	} else {
		err = texture.create(img.Rect.Size(), rgba8[use.SRGB], 0)
	}
	if err != nil {
		return err
	}
	return t.write(texture, img, use)
}

// write fills all of a texture's levels.
func (t *textures) write(texture *Texture, img *image.NRGBA, use mipmap.Use) error {
	if drawn := texture.mipmaps.pipeline != nil; drawn && (!use.SeeThrough || img.Opaque()) {
		return t.uploads.image(texture, img)
	}
	for i, level := range mipmap.Levels(img, use) {
		if err := t.uploads.level(texture.Texture, i, rowsOf(level)); err != nil {
			return err
		}
	}
	return nil
}

// rgba8 is the format of plain numbers, and of sRGB.
var rgba8 = map[bool]wgpu.TextureFormat{false: wgpu.TextureFormatRGBA8Unorm, true: wgpu.TextureFormatRGBA8UnormSrgb}

func (t *textures) checkSize(what string, size image.Point) error {
	if most := int(t.scope.Device().GetLimits().MaxTextureDimension2D); min(size.X, size.Y) < 1 || max(size.X, size.Y) > most {
		return fmt.Errorf("%s is %dx%d, and this GPU takes 1 to %d pixels a side", what, size.X, size.Y, most)
	}
	return nil
}

// createDrawn creates a texture whose smaller levels the GPU draws.
func (t *textures) createDrawn(texture *Texture, size image.Point, srgb bool) error {
	err := texture.create(size, rgba8[srgb], wgpu.TextureUsageRenderAttachment)
	if err == nil {
		texture.mipmaps, err = t.mipmaps.prepare(texture.scope, texture.Texture)
	}
	return err
}

func (t *Texture) createTarget(size image.Point) error {
	if err := t.create(size, TargetFormat, wgpu.TextureUsageStorageBinding); err != nil {
		return err
	}
	for level := range uint32(mipmap.Count(size)) {
		t.Levels = append(t.Levels, gpu.Target{Texture: t.Texture, View: t.scope.View(t.Texture, wgpu.TextureViewDescriptor{BaseMipLevel: level, MipLevelCount: 1})})
	}
	return t.scope.Err()
}

func (t *Texture) create(size image.Point, format wgpu.TextureFormat, usage wgpu.TextureUsage) error {
	t.Texture = t.scope.Texture(wgpu.TextureDescriptor{
		Label: "map", Size: wgpu.Extent3D{Width: uint32(size.X), Height: uint32(size.Y)}, Format: format,
		MipLevelCount: uint32(mipmap.Count(size)), Usage: wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopyDst | usage,
	})
	t.View = t.scope.View(t.Texture, wgpu.TextureViewDescriptor{})
	return t.scope.Err()
}
