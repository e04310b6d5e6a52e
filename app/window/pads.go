//go:build !headless && !js

package window

import (
	"slices"

	"github.com/go-gl/glfw/v3.4/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
)

var padButtons = [...]engine.Button{
	glfw.ButtonA: engine.PadSouth, glfw.ButtonB: engine.PadEast, glfw.ButtonX: engine.PadWest, glfw.ButtonY: engine.PadNorth,
	glfw.ButtonLeftBumper: engine.PadLeftBumper, glfw.ButtonRightBumper: engine.PadRightBumper,
	glfw.ButtonBack: engine.PadBack, glfw.ButtonStart: engine.PadStart, glfw.ButtonGuide: engine.PadGuide,
	glfw.ButtonLeftThumb: engine.PadLeftStick, glfw.ButtonRightThumb: engine.PadRightStick,
	glfw.ButtonDpadUp: engine.PadUp, glfw.ButtonDpadRight: engine.PadRight, glfw.ButtonDpadDown: engine.PadDown, glfw.ButtonDpadLeft: engine.PadLeft,
}

// readJoysticks reads them all now, for another thread to ask after. One has no state unless it is there, and its layout is known.
func readJoysticks() func(glfw.Joystick) (state *glfw.GamepadState, name string) {
	var states [glfw.JoystickLast + 1]*glfw.GamepadState
	var names [glfw.JoystickLast + 1]string
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast; joystick++ {
		if joystick.IsGamepad() {
			states[joystick], names[joystick] = joystick.GetGamepadState(), joystick.GetGamepadName()
		}
	}
	return func(joystick glfw.Joystick) (*glfw.GamepadState, string) { return states[joystick], names[joystick] }
}

// pads holds the player's place that each joystick has. Joysticks' own numbers will not do: wheels, and
// even some mice, take them too.
type pads map[glfw.Joystick]int

func (p pads) poll(places *[engine.MaxGamepads]engine.Gamepad, read func(glfw.Joystick) (*glfw.GamepadState, string)) {
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast; joystick++ {
		state, name := read(joystick)
		place, placed := p[joystick]
		if state == nil {
			if placed {
				places[place].Disconnect()
				delete(p, joystick)
			}
			continue
		}
		if !placed {
			if place = slices.IndexFunc(places[:], func(pad engine.Gamepad) bool { return !pad.Connected }); place < 0 {
				continue
			}
			p[joystick] = place
		}
		places[place].Name = name
		follow(&places[place], state)
	}
}

func follow(pad *engine.Gamepad, state *glfw.GamepadState) {
	for i, button := range padButtons {
		if state.Buttons[i] == glfw.Press {
			pad.Press(button)
		} else {
			pad.Release(button)
		}
	}
	// GLFW's sticks have +Y down, and its triggers rest at -1.
	axes := &state.Axes
	pad.Move(engine.GamepadAxes{
		LeftStick:    mgl32.Vec2{axes[glfw.AxisLeftX], -axes[glfw.AxisLeftY]},
		RightStick:   mgl32.Vec2{axes[glfw.AxisRightX], -axes[glfw.AxisRightY]},
		LeftTrigger:  (axes[glfw.AxisLeftTrigger] + 1) / 2,
		RightTrigger: (axes[glfw.AxisRightTrigger] + 1) / 2,
	})
}
