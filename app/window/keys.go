//go:build !headless && !js

package window

import (
	"github.com/go-gl/glfw/v3.4/glfw"

	"github.com/sconce3d/sconce/app/engine"
)

var namedKeys = map[glfw.Key]engine.Key{
	glfw.KeyEscape: engine.KeyEscape, glfw.KeyEnter: engine.KeyEnter, glfw.KeyKPEnter: engine.KeyEnter,
	glfw.KeyTab: engine.KeyTab, glfw.KeyBackspace: engine.KeyBackspace,
	glfw.KeyInsert: engine.KeyInsert, glfw.KeyDelete: engine.KeyDelete,
	glfw.KeyLeft: engine.KeyLeft, glfw.KeyRight: engine.KeyRight, glfw.KeyUp: engine.KeyUp, glfw.KeyDown: engine.KeyDown,
	glfw.KeyPageUp: engine.KeyPageUp, glfw.KeyPageDown: engine.KeyPageDown, glfw.KeyHome: engine.KeyHome, glfw.KeyEnd: engine.KeyEnd,
	glfw.KeyLeftShift: engine.KeyShift, glfw.KeyRightShift: engine.KeyShift,
	glfw.KeyLeftControl: engine.KeyControl, glfw.KeyRightControl: engine.KeyControl,
	glfw.KeyLeftAlt: engine.KeyAlt, glfw.KeyRightAlt: engine.KeyAlt,
	glfw.KeyLeftSuper: engine.KeySuper, glfw.KeyRightSuper: engine.KeySuper,
}

var buttons = map[glfw.MouseButton]engine.Key{
	glfw.MouseButtonLeft: engine.MouseLeft, glfw.MouseButtonRight: engine.MouseRight, glfw.MouseButtonMiddle: engine.MouseMiddle,
}

func keyOf(key glfw.Key) engine.Key {
	switch {
	case key >= glfw.KeySpace && key <= glfw.KeyGraveAccent: // GLFW too numbers these by ASCII
		return engine.Key(key)
	case key >= glfw.KeyF1 && key <= glfw.KeyF12:
		return engine.KeyF1 + engine.Key(key-glfw.KeyF1)
	}
	return namedKeys[key]
}
