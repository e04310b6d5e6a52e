package scenefile

import (
	"cmp"

	"github.com/sconce3d/sconce/decalfx"
)

// memory keeps what the last good reading decoded. A nil one keeps nothing.
type memory struct {
	last, this map[memoryKey]any // each value is a pointer to what the key's kind says
	broken     []error
}

type memoryKey struct {
	kind, name string
	form       form
	image      decalImage
}

func recall[T any](m *memory, key memoryKey) *T {
	found, _ := cmp.Or(m.this[key], m.last[key]).(*T)
	return found
}

func (m *memory) keep(key memoryKey, decoded any) {
	if m.this == nil {
		m.this = map[memoryKey]any{}
	}
	m.this[key] = decoded
}

// remembered calls decode only if it has not given anything before.
func remembered[T any](m *memory, key memoryKey, decode func() (*T, error)) (decoded *T, err error) {
	if m == nil {
		return decode()
	}
	if decoded = recall[T](m, key); decoded == nil {
		decoded, err = decode()
	}
	if decoded != nil && err == nil {
		m.keep(key, decoded)
	}
	return decoded, err
}

// effect returns the last effect of a file in place of one that is the same, or is broken.
func (m *memory) effect(name string, effect *decalfx.Effect, err error) (*decalfx.Effect, error) {
	if m == nil {
		return effect, err
	}
	key := memoryKey{kind: "effect", name: name}
	switch last := recall[decalfx.Effect](m, key); {
	case last == nil && err != nil:
		return nil, err
	case err != nil:
		effect, m.broken = last, append(m.broken, err)
	case last != nil && last.Text() == effect.Text():
		effect = last
	}
	m.keep(key, effect)
	return effect, nil
}

// end forgets what a good reading has not used.
func (m *memory) end(good bool) (broken []error) {
	if good {
		m.last, m.this = m.this, nil
	}
	broken, m.broken = m.broken, nil
	return broken
}
