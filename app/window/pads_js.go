//go:build !headless

package window

import (
	"slices"
	"syscall/js"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
)

// pads holds the player's place that each of the browser's pads has. Only those of the standard layout get one.
type pads map[int]int

func (p pads) poll(places *[engine.MaxGamepads]engine.Gamepad) {
	states := navigator.Call("getGamepads")
	usable := func(index int) bool {
		state := states.Index(index)
		return state.Truthy() && state.Get("mapping").String() == "standard"
	}
	for index, place := range p {
		if !usable(index) {
			places[place].Disconnect()
			delete(p, index)
		}
	}
	for index := range states.Length() {
		if !usable(index) {
			continue
		}
		place, placed := p[index]
		if !placed {
			if place = slices.IndexFunc(places[:], func(pad engine.Gamepad) bool { return !pad.Connected }); place < 0 {
				continue
			}
			p[index], places[place].Name = place, states.Index(index).Get("id").String()
		}
		follow(&places[place], states.Index(index))
	}
}

func follow(pad *engine.Gamepad, state js.Value) {
	var axes engine.GamepadAxes
	buttons := state.Get("buttons")
	for button := range engine.Button(min(buttons.Length(), int(engine.PadGuide)+1)) {
		switch b := buttons.Index(int(button)); {
		case button == engine.PadLeftTrigger:
			axes.LeftTrigger = float32(b.Get("value").Float())
		case button == engine.PadRightTrigger:
			axes.RightTrigger = float32(b.Get("value").Float())
		case b.Get("pressed").Bool():
			pad.Press(button)
		default:
			pad.Release(button)
		}
	}
	var sticks [4]float32 // with +Y down
	for i, leans := 0, state.Get("axes"); i < min(leans.Length(), len(sticks)); i++ {
		sticks[i] = float32(leans.Index(i).Float())
	}
	axes.LeftStick, axes.RightStick = mgl32.Vec2{sticks[0], -sticks[1]}, mgl32.Vec2{sticks[2], -sticks[3]}
	pad.Move(axes)
}
