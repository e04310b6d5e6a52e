package engine

// buttons are the keys of a keyboard or a pad: which are down, and which went down or up since the last tick.
type buttons struct{ held, pressed, released keySet }

// press reports whether the key was up.
func (b *buttons) press(key Key) bool {
	if b.held.has(key) {
		return false
	}
	b.held.flip(key)
	b.pressed.add(key)
	return true
}

func (b *buttons) release(key Key) {
	if b.held.has(key) {
		b.held.flip(key)
		b.released.add(key)
	}
}

// remember adds what happened earlier.
func (b *buttons) remember(earlier *buttons) {
	b.pressed.join(earlier.pressed)
	b.released.join(earlier.released)
}

func (b *buttons) forget() { *b = buttons{held: b.held} }

type keySet [4]uint64

func (s *keySet) has(key Key) bool { return s[key/64]&(1<<(key%64)) != 0 }
func (s *keySet) add(key Key)      { s[key/64] |= 1 << (key % 64) }
func (s *keySet) flip(key Key)     { s[key/64] ^= 1 << (key % 64) }

func (s *keySet) join(other keySet) {
	for i := range s {
		s[i] |= other[i]
	}
}
