package engine

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestShortcutsFollowTheLayout(t *testing.T) {
	for _, c := range []struct {
		place  Key
		prints string
		want   Key
	}{{'Z', "z", 'Z'}, {'Y', "z", 'Z'}, {'Q', "A", 'A'}, {';', "m", 'M'}, {'Z', ";", 0}, {'W', "é", 0}, {'Z', "я", 'Z'}, {'Z', "Dead", 'Z'}, {'1', "&", '1'}} {
		var in Input
		in.Strike(c.place, c.prints)
		assert.Equal(t, c.want, in.Keystrokes()[0].Shortcut(), c.prints)
		assert.True(t, in.Pressed(c.place) && in.Keystrokes()[0].Key == c.place)
	}
}
