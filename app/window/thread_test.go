//go:build !headless && !js

package window

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The drag ends only after the other calls have returned, so a wait for it would be a deadlock.
func TestADraggedWindowHoldsUpNoFrameAndLosesNoCall(t *testing.T) {
	main, dropped, done := newMainThread(), make(chan struct{}), make(chan struct{})
	var made []int
	go func() {
		main.do(func() { <-dropped })
		assert.True(t, main.held())
		for i := range 3 {
			main.do(func() { made = append(made, i) })
		}
		main.do(func() { close(done) })
		close(dropped)
	}()
	main.serve(func() {}, done)
	assert.Equal(t, []int{0, 1, 2}, made)
	assert.False(t, main.held())
}

func TestTheWindowAnswersDuringALongFrame(t *testing.T) {
	done, looks := make(chan struct{}), 0
	newMainThread().serve(func() {
		if looks++; looks == 2 {
			close(done)
		}
	}, done)
	assert.GreaterOrEqual(t, looks, 2)
}
