package gltf

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sconce3d/sconce/app/internal/format/draco"
)

type dracoPrimitive struct {
	BufferView *int
	Attributes map[string]int
}

// dracoSource is where an accessor's elements are, in place of its own view.
type dracoSource struct {
	view      int
	attribute reference // its id in the stream; absent for the indices
}

// redirectToDraco notes which accessors are filled from Draco streams. None is decoded until it is read.
func (l *loader) redirectToDraco() error {
	r := redirection{doc: l.doc, listed: len(l.doc.Accessors), sources: map[int]dracoSource{}}
	for m, mesh := range l.doc.Meshes {
		for i := range mesh.Primitives {
			if err := r.primitive(&mesh.Primitives[i]); err != nil {
				return fmt.Errorf("meshes[%d].primitives[%d]: %w", m, i, err)
			}
		}
	}
	l.dracoSources = make(map[*accessor]dracoSource, len(r.sources))
	for index, source := range r.sources {
		l.dracoSources[&l.doc.Accessors[index]] = source
	}
	return nil
}

// redirection gives accessors their sources, and adds accessors to the document where it must.
type redirection struct {
	doc     *document
	listed  int // the accessors in the file
	sources map[int]dracoSource
}

func (r *redirection) primitive(p *primitive) (err error) {
	compressed := p.Extensions.Draco
	if compressed == nil {
		return nil
	}
	if compressed.BufferView == nil {
		return errors.New("KHR_draco_mesh_compression has no bufferView")
	}
	view := *compressed.BufferView
	for _, name := range slices.Sorted(maps.Keys(compressed.Attributes)) {
		if index, used := p.Attributes[name]; used {
			if p.Attributes[name], err = r.accessor(index, dracoSource{view, reference{compressed.Attributes[name], true}}); err != nil {
				return fmt.Errorf("%.40q: %w", name, err)
			}
		}
	}
	switch mode := or(p.Mode, modeTriangles); mode {
	case modePoints: // not in the specification, but some tools write it
		p.Indices = nil
		return nil
	case modeTriangles, modeTriangleStrip: // a stream has a list either way
		p.Mode = nil
	default:
		return fmt.Errorf("KHR_draco_mesh_compression cannot hold mode %d", mode)
	}
	if p.Indices == nil {
		p.Indices = new(r.add(accessor{Type: "SCALAR", ComponentType: unsignedInt}, dracoSource{view: view}))
	} else if *p.Indices, err = r.accessor(*p.Indices, dracoSource{view: view}); err != nil {
		return fmt.Errorf("indices: %w", err)
	}
	return nil
}

// accessor returns the accessor through which to read a Draco attribute. That is a copy if the given one has data of
// its own, or already serves another stream.
func (r *redirection) accessor(index int, source dracoSource) (int, error) {
	if index < 0 || index >= r.listed {
		return 0, missing("accessors", index, r.listed)
	}
	if other, taken := r.sources[index]; taken && other != source || r.doc.Accessors[index].BufferView != nil {
		return r.add(r.doc.Accessors[index], source), nil
	}
	r.sources[index] = source
	return index, nil
}

func (r *redirection) add(a accessor, source dracoSource) int {
	r.sources[len(r.doc.Accessors)] = source
	r.doc.Accessors = append(r.doc.Accessors, a)
	return len(r.doc.Accessors) - 1
}

func (l *loader) dracoMesh(view int) (*draco.Mesh, error) {
	return l.dracoMeshes.get(view, func() (*draco.Mesh, error) {
		stream, err := l.view(view)
		if err != nil {
			return nil, err
		}
		before := l.unpackedBytes
		mesh, err := draco.Decode(stream, l.reserve)
		if err != nil {
			return nil, fmt.Errorf("bufferViews[%d]: Draco: %w", view, err)
		}
		// The decoder's tables are free again. A quarter of its memory stays charged at least, to bound the time.
		kept := 4 * int64(len(mesh.Indices))
		for _, a := range mesh.Attributes {
			kept += int64(len(a.Data))
		}
		l.unpackedBytes = before + max(kept, (l.unpackedBytes-before)/4)
		return mesh, nil
	})
}
