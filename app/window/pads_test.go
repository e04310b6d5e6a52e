//go:build !headless && !js

package window

import (
	"fmt"
	"testing"

	"github.com/go-gl/glfw/v3.4/glfw"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/engine"
)

// plugged stands in for the system's joysticks, which an X server cannot make up.
type plugged map[glfw.Joystick]*glfw.GamepadState

func (p plugged) read(joystick glfw.Joystick) (*glfw.GamepadState, string) {
	return p[joystick], fmt.Sprint("pad ", joystick)
}

func atRest() *glfw.GamepadState {
	return &glfw.GamepadState{Axes: [6]float32{glfw.AxisLeftTrigger: -1, glfw.AxisRightTrigger: -1}}
}

func TestPadsKeepTheirPlacesAsOthersComeAndGo(t *testing.T) {
	var in engine.Input
	p, system := pads{}, plugged{3: atRest(), 5: atRest()}
	names := func() []string {
		p.poll(&in.Gamepads, system.read)
		return []string{in.Gamepads[0].Name, in.Gamepads[1].Name, in.Gamepads[2].Name}
	}
	system[3].Buttons[glfw.ButtonA] = glfw.Press
	assert.Equal(t, []string{"pad 3", "pad 5", ""}, names())
	delete(system, 3)
	assert.Equal(t, []string{"", "pad 5", ""}, names())
	assert.True(t, in.Gamepads[0].Released(engine.PadSouth))
	system[9] = atRest()
	assert.Equal(t, []string{"pad 9", "pad 5", ""}, names())
	for joystick := range glfw.JoystickLast + 1 {
		system[joystick] = atRest()
	}
	assert.Equal(t, []string{"pad 9", "pad 5", "pad 0"}, names())
	assert.Len(t, p, engine.MaxGamepads)
}

func TestPadsHaveTheStandardLayout(t *testing.T) {
	// In GLFW's order.
	for i, want := range []engine.Button{0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14} {
		var pad engine.Gamepad
		state := atRest()
		state.Buttons[i] = glfw.Press
		follow(&pad, state)
		for button := range engine.PadGuide + 1 {
			assert.Equal(t, button == want, pad.Held(button), "GLFW's %d, our %d", i, button)
		}
	}
	var pad engine.Gamepad
	follow(&pad, &glfw.GamepadState{Axes: [6]float32{0.5, -1, -0.25, 0.75, -1, 0.5}})
	assert.Equal(t, engine.GamepadAxes{LeftStick: mgl32.Vec2{0.5, 1}, RightStick: mgl32.Vec2{-0.25, -0.75}, RightTrigger: 0.75}, pad.Raw())
}
