package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

type textureInfo struct {
	Index      *int
	TexCoord   int
	Scale      *float32 // of a normal map
	Strength   *float32 // of an occlusion map
	Extensions struct {
		Transform *textureTransform `json:"KHR_texture_transform"`
	}
}

type textureTransform struct {
	Offset, Scale numbers
	Rotation      float32
	TexCoord      *int
}

type texture struct {
	Sampler, Source *int
	Extensions      struct {
		WebP  struct{ Source *int } `json:"EXT_texture_webp"`
		Basis struct{ Source *int } `json:"KHR_texture_basisu"`
	}
}

type sampler struct {
	MagFilter, MinFilter, WrapS, WrapT int
}

// textureMap converts a material's use of a texture. If there is no image, the map is one pixel of standIn.
func (l *loader) textureMap(info *textureInfo, standIn color.NRGBA) (asset.Map, error) {
	if info.Index == nil {
		return asset.Map{}, errors.New("it has no index")
	}
	m, err := share(&l.textures, "textures", l.doc.Textures, *info.Index, func(t *texture) (m asset.Map, err error) {
		if t.Sampler != nil {
			if m.Sampler, err = follow("samplers", l.doc.Samplers, *t.Sampler, (*sampler).convert); err != nil {
				return m, err
			}
		}
		if source := cmp.Or(t.Extensions.Basis.Source, t.Extensions.WebP.Source, t.Source); source != nil {
			sampler := m.Sampler
			m, err = l.image(*source)
			m.Sampler = sampler
		} else {
			l.warnf("textures[%d]: it has no PNG, JPEG, WebP or KTX2 source; a plain colour stands in", *info.Index)
		}
		return m, err
	})
	if err != nil {
		return m, err
	}
	if m.Image == nil {
		m.Image, _ = l.images.standIns.get(standIn, func() (*image.NRGBA, error) {
			pixel := image.NewNRGBA(image.Rect(0, 0, 1, 1))
			pixel.SetNRGBA(0, 0, standIn)
			return pixel, nil
		})
	}
	m.UVSet = info.TexCoord
	if t := info.Extensions.Transform; t != nil {
		m.UVSet = or(t.TexCoord, m.UVSet)
		if m.Transform, err = t.matrix(); err != nil {
			return m, fmt.Errorf("KHR_texture_transform: %w", err)
		}
	}
	if m.UVSet < 0 {
		return m, fmt.Errorf("texCoord is %d, which is negative", m.UVSet)
	}
	return m, nil
}

// matrix returns nil for a transform that changes nothing.
func (t *textureTransform) matrix() (*mgl32.Mat3, error) {
	offset, scale := mgl32.Vec2{}, mgl32.Vec2{1, 1}
	if err := cmp.Or(fill(offset[:], "offset", t.Offset), fill(scale[:], "scale", t.Scale)); err != nil {
		return nil, err
	}
	// The rotation is anticlockwise as seen on the image, where V points down.
	m := mgl32.Translate2D(offset[0], offset[1]).Mul3(mgl32.HomogRotate2D(-t.Rotation)).Mul3(mgl32.Scale2D(scale[0], scale[1]))
	if m == mgl32.Ident3() {
		return nil, nil
	}
	return &m, nil
}

// These are OpenGL's numbers, and 0 for an absent field.
var (
	wraps      = map[int]asset.Wrap{0: asset.Repeat, 10497: asset.Repeat, 33071: asset.Clamp, 33648: asset.Mirror}
	nearestMag = map[int]bool{0: false, 9728: true, 9729: false}
	minFilters = map[int]asset.Sampler{
		0:    {},
		9728: {NearestMin: true, NoMipmaps: true},  // NEAREST
		9729: {NoMipmaps: true},                    // LINEAR
		9984: {NearestMin: true, NearestMip: true}, // NEAREST_MIPMAP_NEAREST
		9985: {NearestMip: true},                   // LINEAR_MIPMAP_NEAREST
		9986: {NearestMin: true},                   // NEAREST_MIPMAP_LINEAR
		9987: {},                                   // LINEAR_MIPMAP_LINEAR
	}
)

func (src *sampler) convert() (s asset.Sampler, err error) {
	err = cmp.Or(
		enum(&s, "minFilter", minFilters, src.MinFilter),
		enum(&s.NearestMag, "magFilter", nearestMag, src.MagFilter),
		enum(&s.WrapU, "wrapS", wraps, src.WrapS),
		enum(&s.WrapV, "wrapT", wraps, src.WrapT),
	)
	return s, err
}

func enum[T any](dst *T, name string, meanings map[int]T, field int) error {
	meaning, known := meanings[field]
	if !known {
		return fmt.Errorf("%s %d is unknown", name, field)
	}
	*dst = meaning
	return nil
}
