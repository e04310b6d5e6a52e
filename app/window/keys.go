//go:build !headless && !js

package window

import (
	"strings"
	"unicode"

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

// printedBy returns what a key prints in the user's layout, or nothing if that is not Latin.
func printedBy(key glfw.Key) string {
	if key <= glfw.KeySpace || key > glfw.KeyGraveAccent {
		return ""
	}
	// Greek and Hebrew have punctuation in some letters' places, so one key does not tell. Every layout has a letter at A.
	foreign := func(r rune) bool { return !unicode.Is(unicode.Latin, r) }
	if glfw.GetKeyScancode(glfw.KeyA) >= 0 && strings.ContainsFunc(glfw.GetKeyName(glfw.KeyA, 0), foreign) {
		return ""
	}
	return glfw.GetKeyName(key, 0)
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
