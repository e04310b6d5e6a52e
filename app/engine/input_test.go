package engine

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWhatFramesGatherReachesOneTickInOrder(t *testing.T) {
	var shared sharedInput
	var in Input
	pad := &in.Gamepads[2]
	for _, frame := range []func(){
		func() { in.Type("a世\n"); pad.Press(PadSouth); in.Drop(DroppedFile{Name: "one"}) },
		func() { in.Press(KeyBackspace); in.Repeat(KeyBackspace); in.Press(MouseLeft); pad.Release(PadSouth) },
		func() { in.Press(KeyShift); in.Type("B"); in.Drop(DroppedFile{Name: "two"}); pad.Press(PadStart) },
		func() {},
	} {
		frame()
		shared.put(&in)
	}
	first := shared.take()
	pad.Disconnect()
	in.Type("c")
	shared.put(&in)
	second, third := shared.take(), shared.take()

	assert.Equal(t, "a世B", first.Typed())
	assert.Equal(t, []Keystroke{
		{Char: 'a'}, {Char: '世'}, {Key: KeyBackspace}, {Key: KeyBackspace}, {Key: KeyShift, Shift: true}, {Char: 'B', Shift: true},
	}, first.Keystrokes())
	assert.Equal(t, []DroppedFile{{Name: "one"}, {Name: "two"}}, first.Dropped())
	tapped := first.Gamepads[2]
	assert.True(t, tapped.Connected && tapped.Pressed(PadSouth) && tapped.Held(PadSouth) && tapped.Released(PadSouth))
	assert.Zero(t, first.Gamepads[0])

	assert.Equal(t, "c", second.Typed())
	assert.Empty(t, second.Dropped())
	gone := second.Gamepads[2]
	assert.True(t, gone.Released(PadStart) && !gone.Connected && !gone.Held(PadStart) && !gone.Pressed(PadSouth))
	assert.Empty(t, third.Keystrokes())
	assert.Zero(t, third.Gamepads[2])
}

func TestDeadZones(t *testing.T) {
	var pad Gamepad
	direction := mgl32.Vec2{0.6, -0.8}
	for lean, want := range map[float32]float32{0: 0, 0.14: 0, 0.16: 0.01 / 0.85, 0.575: 0.5, 1: 1, 1.4: 1, float32(math.NaN()): 0} {
		pad.Move(GamepadAxes{LeftStick: direction.Mul(lean), RightStick: direction.Mul(-lean)})
		assert.InDelta(t, 0, pad.LeftStick().Sub(direction.Mul(want)).Len(), 1e-6, "leaning %v", lean)
		assert.Equal(t, pad.LeftStick().Mul(-1), pad.RightStick())
	}
	pad.Move(GamepadAxes{LeftStick: mgl32.Vec2{0.75, 0}, LeftTrigger: 0.04, RightTrigger: 1})
	pad.DeadZone = 0.5
	assert.Equal(t, []float32{0.5, 0, 1}, []float32{pad.LeftStick()[0], pad.LeftTrigger(), pad.RightTrigger()})
}

func TestATremblingTriggerIsPressedOnce(t *testing.T) {
	var in Input
	var pressed []bool
	for _, pull := range []float32{0.45, 0.51, 0.49, 0.51, 0.1, 0.9} {
		in.Gamepads[0].Move(GamepadAxes{RightTrigger: pull})
		pressed = append(pressed, in.Gamepads[0].Pressed(PadRightTrigger))
		in.forget()
	}
	assert.Equal(t, []bool{false, true, false, false, false, true}, pressed)
}

func TestAnyGamepadJoinsThePads(t *testing.T) {
	var in Input
	assert.Zero(t, *in.AnyGamepad())
	in.Gamepads[1].Move(GamepadAxes{LeftStick: mgl32.Vec2{-1, 0}})
	in.Gamepads[4].Move(GamepadAxes{LeftStick: mgl32.Vec2{0.1, 0.1}, RightTrigger: 1})
	all := in.AnyGamepad()
	assert.Equal(t, GamepadAxes{LeftStick: mgl32.Vec2{-1, 0}, RightTrigger: 1}, all.Raw())
	assert.True(t, all.Connected && all.Pressed(PadRightTrigger))
	assert.Zero(t, testing.AllocsPerRun(1, func() { in.AnyGamepad().Held(PadSouth) }))
}

func TestAHeadlessGameGetsPadsTextAndAClipboard(t *testing.T) {
	var pasted <-chan string
	h := start(t, quiet(1), 1, 1, func(t *Tick) error {
		if t.Input.AnyGamepad().Pressed(PadNorth) {
			pasted = t.Clipboard()
			t.SetClipboard(t.Input.Typed())
		}
		return nil
	})
	h.SetClipboard("before")
	h.Input.Gamepads[0].Press(PadNorth)
	h.Input.Type("after")
	require.NoError(t, h.Advance(2*time.Second))
	require.Len(t, pasted, 1)
	assert.Equal(t, []string{"before", "after"}, []string{<-pasted, h.Clipboard()})
}

func TestTheFrameCapHoldsItsRateOnASleepyClock(t *testing.T) {
	var limit frameCap
	now := time.Unix(1, 0)
	framesInASecond := func(rate float64) (frames int) {
		for end := now.Add(time.Second); now.Before(end); {
			wait := limit.wait(now, rate)
			if wait == 0 {
				frames++
			}
			now = now.Add(wait + time.Millisecond) // a frame's work, or oversleeping
		}
		return frames
	}
	assert.InDelta(t, 144, framesInASecond(144), 1)
	now = now.Add(time.Minute)
	assert.InDelta(t, 30, framesInASecond(30), 1, "a stall is not made up for")
	for _, none := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		assert.Equal(t, 1000, framesInASecond(none))
	}
}

func TestACappedGameTicksOnWithoutFrames(t *testing.T) {
	p, err := quiet(200).present(false, nil)
	require.NoError(t, err)
	defer p.release()
	frames, ticks, shown := 0, 0, make(chan struct{}, 1)
	require.NoError(t, p.run(t.Context(), openDisplay{}, direct(func(t *Tick) error {
		t.MaxFrameRate = leastFrameRate
		if ticks += len(shown); ticks == 20 {
			return ErrQuit
		}
		return nil
	}), func(image.Point) (bool, error) {
		if frames++; frames == 1 {
			shown <- struct{}{}
		}
		return false, nil
	}))
	assert.Equal(t, 1, frames)
}
