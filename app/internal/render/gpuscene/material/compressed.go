package material

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/base/mipmap"
	"github.com/sconce3d/sconce/app/internal/format/bc7"
	"github.com/sconce3d/sconce/app/internal/format/ktx2"
)

// bc7Formats has that of plain numbers, and of sRGB.
var bc7Formats = map[bool]wgpu.TextureFormat{false: wgpu.TextureFormatBC7RGBAUnorm, true: wgpu.TextureFormatBC7RGBAUnormSrgb}

// fillFromKTX2 keeps a texture in blocks if the GPU takes them. It has the file's levels, and those that
// the file lacks are made from its last.
func (t *textures) fillFromKTX2(texture *Texture, data []byte, use mipmap.Use) error {
	file, err := ktx2.Parse(data)
	if err != nil {
		return err
	}
	if err := t.checkSize("it", file.Size); err != nil {
		return err
	}
	format, blocks := rgba8[use.SRGB], t.takesBC7 && file.Size.X%4 == 0 && file.Size.Y%4 == 0
	if blocks {
		format = bc7Formats[use.SRGB]
	}
	if err := texture.create(file.Size, format, 0); err != nil {
		return err
	}
	// A see-through file's smaller levels have lost its coverage, and have its clear texels' colour mixed in.
	last := file.Levels() - 1
	if use.SeeThrough = use.SeeThrough && file.Alpha; use.SeeThrough {
		last = 0
	}
	var level ktx2.Level
	var made []*image.NRGBA // from the file's last level on
	for i := range mipmap.Count(file.Size) {
		if i > last {
			level = madeLevel{made[i-last]}
		} else if level, err = file.Level(i); err != nil {
			return err
		}
		if i == last {
			original := level.Pixels()
			made = mipmap.Levels(original, use)
			level = amendedLevel{level, original, made[0]}
		}
		if err := t.uploads.level(texture.Texture, i, levelRows(level, mipmap.Size(file.Size, i), blocks)); err != nil {
			return err
		}
	}
	return nil
}

func levelRows(level ktx2.Level, size image.Point, blocks bool) rows {
	if !blocks {
		return rowsOf(level.Pixels())
	}
	count := bc7.Blocks(size)
	return rows{level.BC7(), count.Y, count.X * bc7.BlockBytes, count.X * bc7.BlockBytes, count.Mul(4)}
}

// madeLevel is one that the file lacks.
type madeLevel struct{ pixels *image.NRGBA }

func (l madeLevel) Pixels() *image.NRGBA { return l.pixels }
func (l madeLevel) BC7() []byte          { return bc7.Encode(l.pixels) }

// amendedLevel is one of the file's whose clear texels may have a new colour. Its other blocks lose nothing.
type amendedLevel struct {
	own           ktx2.Level
	before, after *image.NRGBA
}

func (l amendedLevel) Pixels() *image.NRGBA { return l.after }

func (l amendedLevel) BC7() []byte {
	blocks := l.own.BC7()
	bc7.Amend(blocks, l.before, l.after)
	return blocks
}
