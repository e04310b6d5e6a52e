package webcheck

import (
	"os"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

func (p page) key(kind input.DispatchKeyEventType, code, key string) {
	p.t.Helper()
	send(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: key})
}

const keyDown, keyUp = input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp

// Headless Chromium has no pads, so the page is given one.
const withPads = `var pads = [null, null]; navigator.getGamepads = () => pads`

func TestACanvasHasAllInput(t *testing.T) {
	require.NoError(t, os.MkdirAll(scratch+"/check/served", 0o777))
	require.NoError(t, os.WriteFile(scratch+"/check/served/a #1.txt", []byte("beside the page"), 0o666))
	p := open(t, "/check/?input", 120, 80, 2, withPads)
	const mouseLeft, mouseRight, shift = "157", "158", "142" // as engine.Key numbers them
	p.untilTrue(`globalThis.outcome?.Fetched == "beside the page" && outcome.Missing`)
	p.untilTrue(`outcome.Size.X == 240 && outcome.Size.Y == 160 && outcome.PixelsPerPoint == 2 && outcome.Shot.X == 240`)
	p.do(chromedp.EmulateViewport(100, 90, chromedp.EmulateScale(1.5)))
	p.untilTrue(`outcome.Size.X == 150 && outcome.PixelsPerPoint == 1.5 && document.querySelector("canvas").height == 135`)

	p.key(keyDown, "KeyW", "z") // as on a French keyboard
	p.key(keyUp, "KeyW", "z")
	p.key(keyDown, "ShiftLeft", "Shift")
	p.key(keyDown, "ShiftRight", "Shift")
	p.key(keyUp, "ShiftLeft", "Shift")
	p.key(keyDown, "Digit2", "é")
	p.untilTrue(`outcome.Presses[87] == 1 && outcome.Typed == "zé" && outcome.Held == "50,` + shift + `"`)
	p.do(chromedp.Blur(chromedp.CSS("canvas")))
	p.untilTrue(`outcome.Held.length == 0`)

	mouse := func(kind input.DispatchMouseEventType, x, y float64, button input.MouseButton, buttons int64) {
		send(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: x, Y: y, Button: button, Buttons: buttons, ClickCount: 1})
	}
	mouse(input.DispatchMouseEventTypeMouseMoved, 10, 20, input.MouseButtonNone, 0)
	mouse(input.DispatchMouseEventTypeMousePressed, 10, 20, input.MouseButtonRight, 2)
	mouse(input.DispatchMouseEventTypeMouseMoved, 14, 26, input.MouseButtonRight, 2)
	p.untilTrue(`outcome.Cursor == "14,26" && outcome.Motion == "4,6" && outcome.Held == "` + mouseRight + `"`)
	mouse(input.DispatchMouseEventTypeMouseReleased, 14, 26, input.MouseButtonRight, 0)
	send(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: 14, Y: 26, DeltaX: 100, DeltaY: -100})
	p.untilTrue(`outcome.Scroll[0] > 0 && outcome.Scroll[1] > 0 && outcome.Held.length == 0`)

	touch := func(kind input.DispatchTouchEventType, places ...float64) {
		points := []*input.TouchPoint{}
		for i, x := range places {
			points = append(points, &input.TouchPoint{X: x, Y: 50, ID: new(float64(i))})
		}
		send(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	}
	touch(input.DispatchTouchEventTypeTouchStart, 30)
	p.untilTrue(`outcome.Fingers == "30,50" && outcome.Cursor == "30,50" && outcome.Held == "` + mouseLeft + `"`)
	touch(input.DispatchTouchEventTypeTouchStart, 30, 50)
	touch(input.DispatchTouchEventTypeTouchMove, 30, 90)
	p.untilTrue(`outcome.Fingers == "30,50,90,50" && outcome.Held.length == 0`)
	touch(input.DispatchTouchEventTypeTouchEnd)
	p.untilTrue(`outcome.Fingers.length == 0`)

	p.do(chromedp.Evaluate[chromedp.Void](`pads[1] = { id: "pad", mapping: "standard", axes: [0.5, -1, 0, 0], buttons: [{ pressed: true, value: 1 }] }`))
	p.untilTrue(`outcome.Pad == "pad" && outcome.Stick == "0.5,1" && outcome.South`)
	p.do(chromedp.Evaluate[chromedp.Void](`pads[1] = null; capture = true`))
	p.untilTrue(`outcome.Pad == "" && !outcome.South`)

	p.until("a click locks the pointer", func() bool {
		mouse(input.DispatchMouseEventTypeMousePressed, 14, 26, input.MouseButtonLeft, 1)
		mouse(input.DispatchMouseEventTypeMouseReleased, 14, 26, input.MouseButtonLeft, 0)
		return evaluate[bool](p, `!!document.pointerLockElement`)
	})
	p.do(chromedp.Evaluate[chromedp.Void](`capture = false`))
	p.untilTrue(`!document.pointerLockElement`)
}
