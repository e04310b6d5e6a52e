package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"runtime"
	"sync"

	schema "github.com/qmuntal/gltf"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/imagefile"
	"github.com/sconce3d/sconce/app/internal/format/ktx2"
)

// images hands out empty images while the scene is converted, and fills them at the end.
type images struct {
	byIndex  memo[int, asset.Map]
	bySource memo[source, asset.Map]
	standIns memo[color.NRGBA, *image.NRGBA]
	pending  []pendingImage
	pixels   int64
}

// source identifies encoded bytes, so that two entries for one file or one view share an image.
type source struct {
	first  *byte
	length int
}

type pendingImage struct {
	place   string
	encoded []byte
	dst     asset.Map
}

// image returns a map whose image has no pixels until decode has run, or no map if it is missing or unsupported.
func (l *loader) image(index int) (asset.Map, error) {
	return share(&l.images.byIndex, "images", l.doc.Images, index, func(src *schema.Image) (asset.Map, error) {
		encoded, err := l.encodedImage(src)
		if errors.Is(err, fs.ErrNotExist) && src.BufferView == nil {
			l.warnf("images[%d]: %v; a plain colour stands in", index, err)
			return asset.Map{}, nil
		}
		if err != nil {
			return asset.Map{}, err
		}
		file := ""
		if _, embedded := cutDataScheme(src.URI); !embedded && src.BufferView == nil {
			file = fmt.Sprintf("%.200q: ", src.URI)
		}
		if len(encoded) == 0 {
			return asset.Map{}, fmt.Errorf("%sthe image is empty", file)
		}
		return l.images.bySource.get(source{&encoded[0], len(encoded)}, func() (asset.Map, error) {
			if err := l.admitImage(encoded); errors.Is(err, imagefile.ErrUnsupported) {
				l.warnf("images[%d]: %s%v; a plain colour stands in", index, file, err)
				return asset.Map{}, nil
			} else if err != nil {
				return asset.Map{}, fmt.Errorf("%s%w", file, err)
			}
			dst := asset.Map{Image: new(image.NRGBA)}
			if ktx2.Is(encoded) {
				dst.Compressed = &asset.CompressedImage{Thumbnail: dst.Image}
			}
			l.images.pending = append(l.images.pending, pendingImage{fmt.Sprintf("images[%d]: %s", index, file), encoded, dst})
			return dst, nil
		})
	})
}

func (l *loader) encodedImage(src *schema.Image) ([]byte, error) {
	switch {
	case src.BufferView != nil:
		return l.view(*src.BufferView)
	case src.URI != "":
		return l.files.resolve(src.URI)
	}
	return nil, errors.New("it has neither a uri nor a bufferView")
}

// admitImage checks an image's header against the limits.
func (l *loader) admitImage(encoded []byte) error {
	if err := l.reserve(len(encoded), 1); err != nil { // views may overlap, and each is read in full
		return err
	}
	pixels, err := imagefile.Measure(encoded)
	if err != nil {
		return err
	}
	if l.images.pixels += pixels; l.images.pixels > limits.ModelPixels {
		return fmt.Errorf("the model's images have more than the limit of %d pixels", limits.ModelPixels)
	}
	return nil
}

// decode fills the images, on all cores. It returns the error of the first that is damaged.
func (s *images) decode() error {
	jobs := make(chan int, len(s.pending))
	for i := range s.pending {
		jobs <- i
	}
	close(jobs)
	errs := make([]error, len(s.pending))
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(s.pending)) {
		workers.Go(func() {
			for i := range jobs {
				if errs[i] = s.pending[i].decode(); errs[i] != nil {
					return
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(errs...)
}

func (p *pendingImage) decode() error {
	decoded, err := imagefile.DecodeMap(p.encoded)
	if err != nil {
		return fmt.Errorf("%s%w", p.place, err)
	}
	if *p.dst.Image = *decoded.Image; decoded.Compressed != nil {
		p.dst.Compressed.KTX2 = decoded.Compressed.KTX2
	}
	return nil
}
