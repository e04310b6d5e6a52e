package gltf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sconce3d/sconce/app/internal/format/draco"
)

var dracoTypes = map[draco.Type]componentType{
	draco.Int8: signedByte, draco.Uint8: unsignedByte, draco.Int16: signedShort, draco.Uint16: unsignedShort,
	draco.Uint32: unsignedInt, draco.Float32: float,
}

// dracoIndices returns a stream's triangles, in a slice of their own.
func (l *loader) dracoIndices(source dracoSource) ([]uint32, error) {
	if source.attribute.present {
		return nil, errors.New("it is an attribute of a Draco stream, not indices")
	}
	mesh, err := l.dracoMesh(source.view)
	if err == nil {
		err = l.reserve(len(mesh.Indices), 4)
	}
	if err != nil {
		return nil, err
	}
	return slices.Clone(mesh.Indices), nil
}

// dracoVectors reads an attribute of a stream. The stream is believed over the accessor, as other loaders do:
// exporters give the count from before the encoder split or merged points, and store integers as floats.
func dracoVectors[V vector](l *loader, a *accessor, source dracoSource) ([]V, error) {
	if !source.attribute.present {
		return nil, errors.New("it is the indices of a Draco stream, not an attribute")
	}
	mesh, err := l.dracoMesh(source.view)
	if err != nil {
		return nil, err
	}
	id := source.attribute.index
	i := slices.IndexFunc(mesh.Attributes, func(stored draco.Attribute) bool { return int64(stored.ID) == int64(id) })
	if i < 0 {
		return nil, fmt.Errorf("bufferViews[%d]: Draco: there is no attribute %d", source.view, id)
	}
	var zero V
	stored, width := mesh.Attributes[i], len(zero)
	component, known := dracoTypes[stored.Type]
	if !known || stored.Components != width {
		return nil, fmt.Errorf("bufferViews[%d]: Draco: attribute %d has %d components of type %d, which is no %s",
			source.view, id, stored.Components, stored.Type, a.Type)
	}
	if err := l.reserve(mesh.Points, 4*width); err != nil {
		return nil, fmt.Errorf("with its %d elements %w", mesh.Points, err)
	}

	// Where only one of the two is a float, the stream's flag says whether the other was scaled to make it.
	normalized, scale := a.Normalized, float32(1)
	if a.ComponentType == float {
		normalized = stored.Normalized
	} else if component == float && a.Normalized && !stored.Normalized {
		scale = 1 / a.ComponentType.largest()
	}
	values, size := make([]V, mesh.Points), component.size()
	for i := range values {
		for k := range width {
			values[i][k] = scale * component.number(stored.Data[(i*width+k)*size:], normalized)
		}
	}
	return values, nil
}
