package printable

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyWhatSteersIsDropped(t *testing.T) {
	const ordinary = "Café ❤ باب 門 👩\u200d🔧"
	assert.Equal(t, ordinary, Name(ordinary))
	const steering = "a\x1b[2J\a\r\x7f\u009b\u202e\u2066\u200f\u2028\x9b\n\tb"
	assert.Equal(t, "a[2J\ufffdb", Name(steering))
	assert.Equal(t, "a[2J\ufffd\n\tb", Message(steering))
}
