package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/imagefile"
	"github.com/sconce3d/sconce/decalfx"
)

// image returns nil, with a warning, if the file is missing or unsupported.
func (f *files) image(v value) *image.NRGBA {
	return loadKept(f, v.file(".png", ".jpg", ".jpeg", ".webp", ".ktx2"), "image", f.images, func(name string) (*image.NRGBA, error) {
		encoded, err := f.readImage(v, name)
		if encoded == nil {
			return nil, err
		}
		return imagefile.Decode(encoded)
	})
}

// materialImage is like image, but leaves a KTX2 file compressed.
func (f *files) materialImage(v value) asset.Map {
	m := loadKept(f, v.file(".png", ".jpg", ".jpeg", ".webp", ".ktx2"), "map", f.maps, func(name string) (*asset.Map, error) {
		if img, done := f.images[name]; done && img == nil {
			return nil, nil
		} else if done {
			return &asset.Map{Image: img}, nil
		}
		encoded, err := f.readImage(v, name)
		if encoded == nil {
			f.images[name] = nil
			return nil, err
		}
		m, err := imagefile.DecodeMap(encoded)
		if m.Compressed == nil {
			f.images[name] = m.Image
		}
		return &m, err
	})
	return *cmp.Or(m, &asset.Map{})
}

// readImage returns nothing, with a warning, if the file is missing or unsupported.
func (f *files) readImage(v value, name string) ([]byte, error) {
	encoded, err := f.read(name, limits.ModelBytes)
	var pixels int64
	if err == nil {
		pixels, err = imagefile.Measure(encoded)
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, imagefile.ErrUnsupported) {
		f.warnOf(v, err.Error()+"; a plain colour stands in")
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if f.pixels += pixels; f.pixels > limits.ModelPixels {
		return nil, fmt.Errorf("the scene's images have more than the limit of %d pixels", limits.ModelPixels)
	}
	return encoded, nil
}

// decalImage is a picture, read as colours or as plain numbers.
type decalImage struct {
	picture *image.NRGBA
	data    bool
}

func (f *files) decalImage(v value, data bool) *decalfx.Image {
	key := decalImage{f.image(v), data}
	switch {
	case key.picture == nil || f.decalImages[key] != nil:
	case len(f.decalImages) == decalfx.MaxImages:
		v.fail("the scene's projectors, decals and effects have more than the limit of %d images", decalfx.MaxImages)
	default:
		f.decalImages[key], _ = remembered(f.memory, memoryKey{image: key}, func() (*decalfx.Image, error) {
			if data {
				return decalfx.NewDataImage(key.picture), nil
			}
			return decalfx.NewImage(key.picture), nil
		})
	}
	return f.decalImages[key]
}
