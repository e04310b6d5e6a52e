package gltf

import (
	"cmp"
	"errors"
	"fmt"

	schema "github.com/qmuntal/gltf"
)

type bufferView struct {
	Buffer, ByteOffset, ByteLength, ByteStride int
	Extensions                                 struct {
		MeshoptKHR *meshoptStream `json:"KHR_meshopt_compression"`
		MeshoptEXT *meshoptStream `json:"EXT_meshopt_compression"`
	}
}

func (l *loader) buffer(index int) ([]byte, error) {
	return share(&l.buffers, "buffers", l.doc.Buffers, index, func(b *schema.Buffer) (data []byte, err error) {
		switch {
		case b.URI != "":
			if data, err = l.files.resolve(b.URI); err != nil {
				return nil, err
			}
		case index == 0 && l.binary != nil:
			data = l.binary
		default:
			return nil, errors.New("it has no uri, and no GLB chunk belongs to it")
		}
		if b.ByteLength < 0 || b.ByteLength > len(data) {
			return nil, fmt.Errorf("byteLength is %d, but its data has %d bytes", b.ByteLength, len(data))
		}
		return data[:b.ByteLength], nil
	})
}

func (l *loader) view(index int) ([]byte, error) {
	return share(&l.views, "bufferViews", l.doc.BufferViews, index, func(v *bufferView) ([]byte, error) {
		stream := cmp.Or(v.Extensions.MeshoptKHR, v.Extensions.MeshoptEXT)
		if stream == nil {
			return l.span(v.Buffer, v.ByteOffset, v.ByteLength)
		}
		data, err := l.decompress(v, stream)
		if err != nil {
			return nil, fmt.Errorf("meshopt: %w", err)
		}
		return data, nil
	})
}

// span returns a part of a buffer.
func (l *loader) span(buffer, offset, length int) ([]byte, error) {
	data, err := l.buffer(buffer)
	if err != nil {
		return nil, err
	}
	if offset < 0 || length < 0 || length > len(data)-offset {
		return nil, fmt.Errorf("%d bytes at offset %d do not fit in the %d of buffers[%d]", length, offset, len(data), buffer)
	}
	return data[offset:][:length], nil
}

// elements are evenly spaced values in a buffer.
type elements struct {
	data   []byte
	stride int
}

// at returns the bytes from an element's start onwards.
func (e elements) at(i int) []byte { return e.data[i*e.stride:] }

// elements finds count elements of a size in a view, and checks that all of them lie in it.
func (l *loader) elements(view, offset, count, size int) (elements, error) {
	data, err := l.view(view)
	if err != nil {
		return elements{}, err
	}
	stride := l.doc.BufferViews[view].ByteStride
	if stride == 0 {
		stride = size
	}
	if stride < size {
		return elements{}, fmt.Errorf("bufferViews[%d]: byteStride is %d, less than an element's %d bytes", view, stride, size)
	}
	// Dividing cannot overflow, as multiplying could.
	fits := offset >= 0 && offset <= len(data) &&
		(count == 0 || size <= len(data)-offset && count-1 <= (len(data)-offset-size)/stride)
	if !fits {
		return elements{}, fmt.Errorf("%d elements of %d bytes at offset %d do not fit in the %d bytes of bufferViews[%d]",
			count, size, offset, len(data), view)
	}
	return elements{data[offset:], stride}, nil
}
