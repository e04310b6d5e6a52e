package gpu

import (
	"fmt"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// ReadBuffer waits for the GPU and returns all of a buffer, which needs CopySrc usage.
// Inside a frame use [Feedback], which does not wait.
func ReadBuffer[T any](device *wgpu.Device, source *wgpu.Buffer) ([]T, error) {
	size := source.GetSize()
	return read[T](device, 1, int(size), int(size), func(encoder *wgpu.CommandEncoder, staging *wgpu.Buffer) error {
		return Outside(encoder).TryCopyBufferToBuffer(source, 0, staging, 0, size)
	})
}

// ReadTexture waits for the GPU and returns one level of a texture, which needs CopySrc usage:
// rows from the top, then layers, with no padding. T is a texel or one of its channels.
func ReadTexture[T any](device *wgpu.Device, source *wgpu.Texture, level uint32) ([]T, error) {
	size := wgpu.Extent3D{
		Width:              max(source.GetWidth()>>level, 1),
		Height:             max(source.GetHeight()>>level, 1),
		DepthOrArrayLayers: source.GetDepthOrArrayLayers(),
	}
	if Dimension(source) == wgpu.TextureDimension3D {
		size.DepthOrArrayLayers = max(size.DepthOrArrayLayers>>level, 1)
	}
	row := int(size.Width * source.GetFormat().ByteSize())
	if source.GetFormat() == wgpu.TextureFormatRGBA32Float {
		row = int(size.Width) * 16 // the binding says 8
	}
	stride := int(Workgroups(row, wgpu.CopyBytesPerRowAlignment)) * wgpu.CopyBytesPerRowAlignment
	rows := int(size.Height * size.DepthOrArrayLayers)
	return read[T](device, rows, row, stride, func(encoder *wgpu.CommandEncoder, staging *wgpu.Buffer) error {
		layout := wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(stride), RowsPerImage: size.Height}
		return Outside(encoder).TryCopyTextureToBuffer(
			&wgpu.TexelCopyTextureInfo{Texture: source, MipLevel: level, Aspect: wgpu.TextureAspectAll},
			&wgpu.TexelCopyBufferInfo{Buffer: staging, Layout: layout}, &size)
	})
}

func read[T any](device *wgpu.Device, rows, rowBytes, stride int, fill func(*wgpu.CommandEncoder, *wgpu.Buffer) error) ([]T, error) {
	if rowBytes == 0 {
		return nil, nil
	}
	scope := NewScope(device)
	defer scope.Release()
	staging := scope.Buffer("readback", rows*stride, wgpu.BufferUsageMapRead|wgpu.BufferUsageCopyDst)
	if err := scope.Err(); err != nil {
		return nil, err
	}
	if err := Submit(device, "readback", func(e *wgpu.CommandEncoder) error { return fill(e, staging) }); err != nil {
		return nil, err
	}
	var status wgpu.MapAsyncStatus
	if err := mapToRead(staging, func(s wgpu.MapAsyncStatus) { status = s }); err != nil {
		return nil, err
	}
	Wait(device)
	if err := lateFault(device); err != nil {
		return nil, err
	}
	if status != wgpu.MapAsyncStatusSuccess {
		return nil, fmt.Errorf("reading from the GPU: %v", status)
	}
	var element T
	values := make([]T, rows*rowBytes/int(unsafe.Sizeof(element)))
	to, from := wgpu.ToBytes(values), staging.GetMappedRange(0, uint(rows*stride))
	for row := range rows {
		copy(to[row*rowBytes:], from[row*stride:][:rowBytes])
	}
	return values, staging.TryUnmap()
}
