package material

import (
	"fmt"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// batchBytes is the size of a batch's staging buffer.
const batchBytes = 1 << 20

// uploads sends small uniforms and images in batches. The queue would make a staging buffer for each, and
// those leave gaps between lasting objects, all of which the binding's allocator searches for each new one.
type uploads struct {
	// These are the open batch's. Its recorded copies keep their destinations alive.
	scope   *gpu.Scope
	encoder *wgpu.CommandEncoder
	staging *wgpu.Buffer
	bytes   []byte
}

// uniform returns a buffer of scope's that will hold contents.
func (u *uploads) uniform(scope *gpu.Scope, label string, contents []byte) (*wgpu.Buffer, error) {
	buffer := scope.Buffer(label, len(contents), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
	if err := scope.Err(); err != nil {
		return nil, err
	}
	offset, err := u.reserve(len(contents))
	if err != nil {
		return nil, err
	}
	copy(u.bytes[offset:], contents)
	return buffer, gpu.Outside(u.encoder).TryCopyBufferToBuffer(u.staging, uint64(offset), buffer, 0, uint64(len(contents)))
}

// rows is the bytes of one level of a texture: rows of texels, or of blocks.
type rows struct {
	bytes                 []byte
	count, length, stride int
	size                  image.Point // in texels
}

func rowsOf(img *image.NRGBA) rows {
	return rows{img.Pix, img.Rect.Dy(), 4 * img.Rect.Dx(), img.Stride, img.Rect.Size()}
}

func (r *rows) batched() bool { return aligned(r.length)*r.count <= batchBytes }

// image fills a texture's first level, and has the GPU make the others.
func (u *uploads) image(texture *Texture, img *image.NRGBA) error {
	first := rowsOf(img)
	if err := u.level(texture.Texture, 0, first); err != nil {
		return err
	}
	if first.batched() {
		texture.mipmaps.record(u.encoder)
		return nil
	}
	return gpu.Submit(u.scope.Device(), "mipmap", func(encoder *wgpu.CommandEncoder) error {
		texture.mipmaps.record(encoder)
		return nil
	})
}

// level fills one level of a texture. What no batch has room for is sent alone.
func (u *uploads) level(texture *wgpu.Texture, level int, r rows) error {
	to := texture.AsImageCopy()
	to.MipLevel = uint32(level)
	size := wgpu.Extent3D{Width: uint32(r.size.X), Height: uint32(r.size.Y), DepthOrArrayLayers: 1}
	if !r.batched() {
		queue := u.scope.Device().GetQueue()
		defer queue.Release()
		if err := queue.TryWriteTexture(to, r.bytes, &wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(r.stride), RowsPerImage: uint32(r.count)}, &size); err != nil {
			return err
		}
		// The queue keeps its copy of the bytes until a submit.
		return gpu.Submit(u.scope.Device(), "map", func(*wgpu.CommandEncoder) error { return nil })
	}
	pitch := aligned(r.length)
	offset, err := u.reserve(pitch * r.count)
	if err != nil {
		return err
	}
	for y := range r.count {
		copy(u.bytes[offset+y*pitch:], r.bytes[y*r.stride:][:r.length])
	}
	layout := wgpu.TexelCopyBufferLayout{Offset: uint64(offset), BytesPerRow: uint32(pitch), RowsPerImage: uint32(r.count)}
	return gpu.Outside(u.encoder).TryCopyBufferToTexture(&wgpu.TexelCopyBufferInfo{Buffer: u.staging, Layout: layout}, to, &size)
}

// aligned rounds a length up to where an image's row may start.
func aligned(length int) int {
	const step = wgpu.CopyBytesPerRowAlignment
	return (length + step - 1) / step * step
}

// reserve returns the offset of some bytes in an open batch.
func (u *uploads) reserve(length int) (offset int, err error) {
	if len(u.bytes)+length > batchBytes {
		if err := u.flush(); err != nil {
			return 0, err
		}
	}
	if u.encoder == nil {
		if err := u.open(); err != nil {
			u.Release()
			return 0, err
		}
	}
	offset = len(u.bytes)
	u.bytes = append(u.bytes, make([]byte, aligned(length))...)
	return offset, nil
}

func (u *uploads) open() error {
	u.staging = u.scope.Buffer("material uploads", batchBytes, wgpu.BufferUsageCopySrc|wgpu.BufferUsageCopyDst)
	if err := u.scope.Err(); err != nil {
		return err
	}
	encoder, err := u.scope.Device().TryCreateCommandEncoder(&wgpu.CommandEncoderDescriptor{Label: "material uploads"})
	if err == nil {
		u.encoder = encoder
		u.scope.Adopt(encoder)
	}
	return err
}

// flush submits the open batch, if there is one.
func (u *uploads) flush() error {
	if u.encoder == nil {
		return nil
	}
	defer u.Release()
	queue := u.scope.Device().GetQueue()
	defer queue.Release()
	if err := queue.TryWriteBuffer(u.staging, 0, u.bytes); err != nil {
		return err
	}
	commands, err := u.encoder.TryFinish(nil)
	if err != nil {
		return fmt.Errorf("material uploads: %w", err)
	}
	defer commands.Release()
	queue.Submit(commands)
	return nil
}

// Release drops the open batch.
func (u *uploads) Release() {
	u.scope.Release()
	*u = uploads{scope: u.scope}
}
