package gltf

import (
	"fmt"

	"github.com/sconce3d/sconce/app/internal/format/meshopt"
)

// meshoptStream is where a compressed view's data is, and how it is coded.
type meshoptStream struct {
	Buffer, ByteOffset, ByteLength int
	meshopt.Format
}

// decompress returns a view's bytes. The view's own buffer is only a fallback, which may have no data.
func (l *loader) decompress(v *bufferView, s *meshoptStream) ([]byte, error) {
	stream, err := l.span(s.Buffer, s.ByteOffset, s.ByteLength)
	if err != nil {
		return nil, err
	}
	if err := s.Check(len(stream)); err != nil {
		return nil, err
	}
	if v.ByteLength/s.ByteStride != s.Count || v.ByteLength%s.ByteStride != 0 {
		return nil, fmt.Errorf("%d elements of %d bytes are not the view's %d bytes", s.Count, s.ByteStride, v.ByteLength)
	}
	if err := l.reserve(s.Count, s.ByteStride); err != nil {
		return nil, fmt.Errorf("with its %d elements %w", s.Count, err)
	}
	data := make([]byte, v.ByteLength)
	return data, meshopt.Decode(data, stream, s.Format)
}
