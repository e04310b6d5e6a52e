package draco

import (
	"errors"
	"fmt"
)

// Mesh is a decoded mesh or point cloud.
type Mesh struct {
	Points     int
	Indices    []uint32 // three points a triangle; none in a point cloud
	Attributes []Attribute
}

// Attribute has a value for each point.
type Attribute struct {
	ID         uint32 // by which glTF refers to it
	Type       Type
	Components int
	Normalized bool
	Data       []byte // little-endian, with no padding
}

// Type is how an attribute stores a component.
type Type uint8

// The types that glTF can use, as the bitstream numbers them.
const (
	Int8    Type = 1
	Uint8   Type = 2
	Int16   Type = 3
	Uint16  Type = 4
	Int32   Type = 5
	Uint32  Type = 6
	Float32 Type = 9
)

// Size returns a component's bytes, or 0 for an unknown type.
func (t Type) Size() int {
	switch t {
	case Int8, Uint8:
		return 1
	case Int16, Uint16:
		return 2
	case Int32, Uint32, Float32:
		return 4
	}
	return 0
}

// Decode decodes a stream. Before it allocates count items of a size it calls reserve, whose error ends it.
// Most of that memory is free again when it returns.
func Decode(stream []byte, reserve func(count, itemBytes int) error) (*Mesh, error) {
	d := &decoder{reader: reader{rest: stream}, budget: reserve}
	connectivity, err := d.header()
	if err != nil {
		return nil, err
	}
	if err := d.cause(connectivity()); err != nil {
		return nil, fmt.Errorf("connectivity: %w", err)
	}
	if err := d.attributes(); err != nil {
		return nil, err
	}
	return &Mesh{d.points, d.indices, d.decoded}, nil
}

// decoder holds a stream and what has been made of it so far.
type decoder struct {
	reader
	budget func(count, itemBytes int) error

	points    int
	indices   []uint32
	surface   *surface   // nil unless the connectivity is Edgebreaker's
	positions *attribute // nil until they are decoded, and if they are not integers
	decoded   []Attribute
}

// maxCount bounds faces, points and values, so that the numbers of corners fit in an int32.
const maxCount = 1 << 29

// reserve comes before each allocation. It also stops the work that would follow a failed read.
func (d *decoder) reserve(count, itemBytes int) error {
	if d.err != nil {
		return d.err
	}
	return d.budget(count, itemBytes)
}

// header returns what decodes the connectivity that follows it.
func (d *decoder) header() (connectivity func() error, err error) {
	const (
		pointCloud, mesh = 0, 1
		sequential       = 0
		hasMetadata      = 0x80
	)
	h := d.bytes(11)
	if h == nil || string(h[:5]) != "DRACO" {
		return nil, errors.New("the data has no Draco header")
	}
	major, minor, geometry, method := h[5], h[6], h[7], h[8]
	switch {
	case major != 2 || minor != 2 && (minor != 3 || geometry != pointCloud):
		return nil, fmt.Errorf("bitstream %d.%d is not supported, only 2.2", major, minor)
	case geometry > mesh || method > 1:
		return nil, fmt.Errorf("geometry type %d with method %d is unknown", geometry, method)
	case geometry == pointCloud && method != sequential:
		return nil, errors.New("a point cloud in a k-d tree is not supported; encode it sequentially")
	case geometry == pointCloud:
		connectivity = d.pointCloud
	case method == sequential:
		connectivity = d.sequential
	default:
		connectivity = d.edgebreaker
	}
	if h[10]&hasMetadata != 0 {
		if d.skipMetadata(); d.err != nil {
			return nil, fmt.Errorf("metadata: %w", d.err)
		}
	}
	return connectivity, nil
}
