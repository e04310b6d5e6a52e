// Package footprint measures GPU memory. WebGPU keeps no account of it, so this follows pointers
// from a root to every buffer and texture, as a heap profiler would. The libraries need no
// bookkeeping for that, and a frame pays nothing.
package footprint

import (
	"reflect"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// Holding is a buffer or a texture.
type Holding struct {
	// System is that of the nearest [Scope] from which the object can be reached.
	System System
	// Bytes is what was asked for. A driver may round that up.
	Bytes int
}

// Of lists what a pointer leads to, each object once, and none that has been released. It follows an
// interface only if that has a Release method. Nothing may change what it visits meanwhile.
func Of[T any](root *T) []Holding {
	w := walk{leads: map[reflect.Type]bool{}, seen: map[place]bool{}}
	start := step{reflect.ValueOf(root), Other}
	w.from(start)
	// Now that the scopes are known, each claims what it is nearest to, and the root takes the rest.
	clear(w.seen)
	w.found = nil
	w.from(w.scopes...)
	w.from(start)
	return w.found
}

var (
	bufferType   = reflect.TypeFor[*wgpu.Buffer]()
	textureType  = reflect.TypeFor[*wgpu.Texture]()
	scopeType    = reflect.TypeFor[*Scope]()
	entryType    = reflect.TypeFor[wgpu.BindGroupEntry]()
	releaserType = reflect.TypeFor[interface{ Release() }]()
)

// walk goes breadth first.
type walk struct {
	queue  []step
	leads  map[reflect.Type]bool
	seen   map[place]bool
	scopes []step
	found  []Holding
}

type step struct {
	value  reflect.Value
	system System
}

// place has a type because a struct and its first field share an address.
type place struct {
	address uintptr
	kind    reflect.Type
}

func (w *walk) from(starts ...step) {
	for w.queue = slices.Clone(starts); len(w.queue) > 0; w.queue = w.queue[1:] {
		w.visit(w.queue[0])
	}
}

func (w *walk) visit(s step) {
	v := s.value
	follow := func(next reflect.Value) {
		if next.IsValid() && w.mayLead(next.Type()) {
			w.queue = append(w.queue, step{next, s.system})
		}
	}
	switch v.Kind() {
	case reflect.Pointer:
		if at := (place{v.Pointer(), v.Type()}); !v.IsNil() && !w.seen[at] {
			w.seen[at] = true
			w.note(s)
			follow(v.Elem())
		}
	case reflect.Interface:
		follow(v.Elem())
	case reflect.Struct:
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

func (w *walk) note(s step) {
	switch pointer := s.value.UnsafePointer(); s.value.Type() {
	case scopeType:
		w.scopes = append(w.scopes, step{s.value, (*Scope)(pointer).system})
	case bufferType:
		if buffer := (*wgpu.Buffer)(pointer); buffer.IsValid() {
			w.found = append(w.found, Holding{s.system, int(buffer.GetSize())})
		}
	case textureType:
		if texture := (*wgpu.Texture)(pointer); texture.IsValid() {
			w.found = append(w.found, Holding{s.system, textureBytes(texture)})
		}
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
