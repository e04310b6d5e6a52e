//go:build !headless && !js

package window

import (
	"github.com/go-gl/glfw/v3.4/glfw"

	"github.com/sconce3d/sconce/app/engine"
)

var standardCursors = map[engine.CursorShape]glfw.StandardCursor{
	engine.CursorText: glfw.IBeamCursor, engine.CursorCrosshair: glfw.CrosshairCursor, engine.CursorHand: glfw.PointingHandCursor,
	engine.CursorMove: glfw.ResizeAllCursor, engine.CursorNotAllowed: glfw.NotAllowedCursor,
	engine.CursorResizeEW: glfw.ResizeEWCursor, engine.CursorResizeNS: glfw.ResizeNSCursor,
	engine.CursorResizeNWSE: glfw.ResizeNWSECursor, engine.CursorResizeNESW: glfw.ResizeNESWCursor,
}

// cursors are those made so far. GLFW frees them when it ends.
type cursors map[engine.CursorShape]*glfw.Cursor

// get returns nil for the arrow, and for a shape that the system lacks.
func (c cursors) get(shape engine.CursorShape) *glfw.Cursor {
	if standard, ok := standardCursors[shape]; ok && c[shape] == nil {
		c[shape] = glfw.CreateStandardCursor(standard)
	}
	return c[shape]
}

func cursorMode(settings engine.DisplaySettings) int {
	switch {
	case settings.CaptureMouse:
		return glfw.CursorDisabled
	case settings.CursorShape == engine.CursorHidden:
		return glfw.CursorHidden
	}
	return glfw.CursorNormal
}
