package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/mipmap"
	"github.com/sconce3d/sconce/app/internal/format/ktx2"
)

// thumbnailSide is as large as the tracer keeps a mask.
const thumbnailSide = 256

// DecodeMap is [Decode] for a material's map, where a KTX2 image stays compressed.
func DecodeMap(encoded []byte) (asset.Map, error) {
	if !ktx2.Is(encoded) {
		img, err := Decode(encoded)
		return asset.Map{Image: img}, err
	}
	thumbnail, err := thumbnailOf(encoded)
	if err != nil {
		return asset.Map{}, explainKTX2(err)
	}
	// A copy, as the bytes may lie in a model's whole file.
	return asset.Map{Image: thumbnail, Compressed: &asset.CompressedImage{KTX2: bytes.Clone(encoded), Thumbnail: thumbnail}}, nil
}

// thumbnailOf also decodes each level, so that damage is found while the file's name is known.
func thumbnailOf(encoded []byte) (*image.NRGBA, error) {
	file, err := ktx2.Parse(encoded)
	if err != nil {
		return nil, err
	}
	var source ktx2.Level
	for i := range file.Levels() {
		level, err := file.Level(i)
		if err != nil {
			return nil, err
		}
		// The smaller levels have lost a mask's coverage.
		if size := mipmap.Size(file.Size, i); i == 0 || (!file.Alpha && max(size.X, size.Y) >= thumbnailSide) {
			source = level
		}
	}
	return mipmap.Thumbnail(source.Pixels(), thumbnailSide, file.SRGB), nil
}

func measureKTX2(encoded []byte) (pixels int64, err error) {
	file, err := ktx2.Parse(encoded)
	if err != nil {
		return 0, explainKTX2(err)
	}
	return int64(file.Size.X * file.Size.Y), nil
}

func decodeKTX2(encoded []byte) (*image.NRGBA, error) {
	file, err := ktx2.Parse(encoded)
	if err != nil {
		return nil, explainKTX2(err)
	}
	level, err := file.Level(0)
	if err != nil {
		return nil, explainKTX2(err)
	}
	return level.Pixels(), nil
}

func explainKTX2(err error) error {
	if kind, ok := errors.AsType[ktx2.UnsupportedError](err); ok {
		return fmt.Errorf("%w: %s", ErrUnsupported, kind)
	}
	return fmt.Errorf("the KTX2 image cannot be decoded: %w", err)
}
