package gltf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io/fs"
	"runtime"
	"sync"

	schema "github.com/qmuntal/gltf"
	_ "golang.org/x/image/webp" // registers the format

	"github.com/sconce3d/sconce/app/internal/limits"
)

// images hands out empty images while the scene is converted, and fills them at the end.
type images struct {
	byIndex  memo[int, *image.NRGBA]
	bySource memo[source, *image.NRGBA]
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
	dst     *image.NRGBA
}

// image returns an image that has no pixels until decode has run, or nil if its file is missing.
func (l *loader) image(index int) (*image.NRGBA, error) {
	return share(&l.images.byIndex, "images", l.doc.Images, index, func(src *schema.Image) (*image.NRGBA, error) {
		encoded, err := l.encodedImage(src)
		if errors.Is(err, fs.ErrNotExist) && src.BufferView == nil {
			l.warnf("images[%d]: %v; a plain colour stands in", index, err)
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		file := ""
		if _, embedded := cutDataScheme(src.URI); !embedded && src.BufferView == nil {
			file = fmt.Sprintf("%.200q: ", src.URI)
		}
		if len(encoded) == 0 {
			return nil, fmt.Errorf("%sthe image is empty", file)
		}
		return l.images.bySource.get(source{&encoded[0], len(encoded)}, func() (*image.NRGBA, error) {
			if err := l.admitImage(encoded); err != nil {
				return nil, fmt.Errorf("%s%w", file, err)
			}
			dst := new(image.NRGBA)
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
	header, _, err := image.DecodeConfig(bytes.NewReader(encoded))
	switch {
	case errors.Is(err, image.ErrFormat):
		return errors.New("not a PNG, JPEG or WebP image")
	case err != nil:
		return fmt.Errorf("the image cannot be decoded: %w", err)
	case header.Width < 1 || header.Height < 1:
		return errors.New("the image has no pixels")
	case header.Width > limits.ImageSide || header.Height > limits.ImageSide:
		return fmt.Errorf("the image is %dx%d, past the limit of %d pixels a side", header.Width, header.Height, limits.ImageSide)
	}
	if l.images.pixels += int64(header.Width * header.Height); l.images.pixels > limits.ModelPixels {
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

func (p *pendingImage) decode() (err error) {
	defer func() {
		// The decoders are not ours, and no caller could recover from a panic on this goroutine.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%sthe image is damaged", p.place)
		}
	}()
	decoded, format, err := image.Decode(bytes.NewReader(p.encoded))
	if err != nil {
		return fmt.Errorf("%sthe image cannot be decoded: %w", p.place, err)
	}
	*p.dst = *toNRGBA(decoded, format)
	return nil
}
