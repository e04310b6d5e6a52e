// Package footprint measures GPU memory. WebGPU keeps no account of it, so this follows pointers
// from a root to every buffer and texture, as a heap profiler would. The libraries need no
// bookkeeping for that, and a frame pays nothing.
package footprint

import (
	"reflect"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// Holding is a buffer or a texture.
type Holding struct {
	// Holder is the struct that has the object's [gpu.Scope], or if there is none the object itself.
	// Of several, it is the nearest to the root.
	Holder reflect.Type
	// Bytes is what was asked for. A driver may round that up.
	Bytes int
}

// Of lists what a pointer leads to, each object once, and none that has been released. It follows an
// interface only if that has a Release method. Nothing may change what it visits meanwhile.
func Of[T any](root *T) []Holding {
	w := walk{leads: map[reflect.Type]bool{}, seen: map[place]bool{}, found: map[place]finding{}}
	for w.queue = []step{{value: reflect.ValueOf(root)}}; len(w.queue) > 0; w.queue = w.queue[1:] {
		w.visit(w.queue[0])
	}
	var holdings []Holding
	for _, f := range w.found {
		holdings = append(holdings, f.Holding)
	}
	return holdings
}

var (
	bufferType   = reflect.TypeFor[*wgpu.Buffer]()
	textureType  = reflect.TypeFor[*wgpu.Texture]()
	scopeType    = reflect.TypeFor[gpu.Scope]()
	entryType    = reflect.TypeFor[wgpu.BindGroupEntry]()
	releaserType = reflect.TypeFor[interface{ Release() }]()
)

// walk goes breadth first.
type walk struct {
	queue []step
	leads map[reflect.Type]bool
	seen  map[place]bool
	found map[place]finding
}

type step struct {
	value  reflect.Value
	holder reflect.Type
	scoped bool
}

// place has a type because a struct and its first field share an address.
type place struct {
	address uintptr
	kind    reflect.Type
}

type finding struct {
	Holding
	scoped bool
}

func (w *walk) visit(s step) {
	v := s.value
	follow := func(next reflect.Value) {
		if next.IsValid() && w.mayLead(next.Type()) {
			w.queue = append(w.queue, step{next, s.holder, s.scoped})
		}
	}
	switch v.Kind() {
	case reflect.Pointer:
		at := place{v.Pointer(), v.Type()}
		if at.kind == bufferType || at.kind == textureType {
			if before, known := w.found[at]; !known || s.scoped && !before.scoped {
				w.note(at, s)
			}
		} else if !w.seen[at] {
			w.seen[at] = true
			follow(v.Elem())
		}
	case reflect.Interface:
		follow(v.Elem())
	case reflect.Struct:
		if s.scoped = v.Type() == scopeType; v.Type().PkgPath() != scopeType.PkgPath() {
			s.holder = v.Type()
		}
		for i := range v.NumField() {
			follow(v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			follow(v.Index(i))
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			follow(key)
			follow(value)
		}
	}
}

func (w *walk) note(at place, s step) {
	if at.kind == bufferType {
		if buffer := (*wgpu.Buffer)(s.value.UnsafePointer()); buffer.IsValid() {
			w.found[at] = finding{Holding{s.holder, int(buffer.GetSize())}, s.scoped}
		}
	} else if texture := (*wgpu.Texture)(s.value.UnsafePointer()); texture.IsValid() {
		w.found[at] = finding{Holding{s.holder, textureBytes(texture)}, s.scoped}
	}
}

// mayLead keeps the walk out of vertices, pixels and the like, by their type alone.
func (w *walk) mayLead(t reflect.Type) bool {
	leads, known := w.leads[t]
	if !known {
		leads = reaches(t, map[reflect.Type]bool{})
		w.leads[t] = leads
	}
	return leads
}

func reaches(t reflect.Type, tried map[reflect.Type]bool) bool {
	if tried[t] || t == entryType { // an entry only borrows its buffer
		return false
	}
	tried[t] = true
	switch t.Kind() {
	case reflect.Interface:
		return t.Implements(releaserType)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return t == bufferType || t == textureType || reaches(t.Elem(), tried)
	case reflect.Map:
		return reaches(t.Key(), tried) || reaches(t.Elem(), tried)
	case reflect.Struct:
		for i := range t.NumField() {
			if reaches(t.Field(i).Type, tried) {
				return true
			}
		}
	}
	return false
}
