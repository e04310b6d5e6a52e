//go:build !headless

package window

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"syscall/js"
	"unicode/utf8"

	"github.com/sconce3d/sconce/app/engine"
)

// namedKeys are by KeyboardEvent.code, which like a Key is a place on the keyboard.
var namedKeys = map[string]engine.Key{
	"Space": ' ', "Quote": '\'', "Comma": ',', "Minus": '-', "Period": '.', "Slash": '/', "Semicolon": ';', "Equal": '=',
	"BracketLeft": '[', "Backslash": '\\', "BracketRight": ']', "Backquote": '`',
	"Escape": engine.KeyEscape, "Enter": engine.KeyEnter, "NumpadEnter": engine.KeyEnter,
	"Tab": engine.KeyTab, "Backspace": engine.KeyBackspace, "Insert": engine.KeyInsert, "Delete": engine.KeyDelete,
	"ArrowLeft": engine.KeyLeft, "ArrowRight": engine.KeyRight, "ArrowUp": engine.KeyUp, "ArrowDown": engine.KeyDown,
	"PageUp": engine.KeyPageUp, "PageDown": engine.KeyPageDown, "Home": engine.KeyHome, "End": engine.KeyEnd,
	"ShiftLeft": engine.KeyShift, "ShiftRight": engine.KeyShift, "ControlLeft": engine.KeyControl, "ControlRight": engine.KeyControl,
	"AltLeft": engine.KeyAlt, "AltRight": engine.KeyAlt, "MetaLeft": engine.KeySuper, "MetaRight": engine.KeySuper,
}

func keyOf(code string) engine.Key {
	for _, prefix := range [...]string{"Key", "Digit"} {
		if name, ok := strings.CutPrefix(code, prefix); ok && len(name) == 1 {
			return engine.Key(name[0])
		}
	}
	if number, err := strconv.Atoi(strings.TrimPrefix(code, "F")); err == nil && number >= 1 && number <= 12 {
		return engine.KeyF1 + engine.Key(number-1)
	}
	return namedKeys[code]
}

// leftToBrowser reports whether a key is left to the browser as well: to reload, zoom, leave the page or inspect it.
func leftToBrowser(key engine.Key, prints string, command bool) bool {
	if upper := strings.ToUpper(prints); key != unknownKey && len(upper) == 1 && upper >= "A" && upper <= "Z" { // its shortcuts follow the layout too
		key = engine.Key(upper[0])
	}
	return key == unknownKey || key == engine.KeyF5 || key == engine.KeyF11 || key == engine.KeyF12 ||
		command && strings.ContainsRune("RLIJ=-0123456789", rune(key))
}

func (c *canvas) followKeys() {
	c.listen(c.element, "keydown", func(event js.Value) {
		code, text := event.Get("code").String(), event.Get("key").String()
		// Windows reports AltGr as Control and Alt.
		command := (event.Get("ctrlKey").Bool() || event.Get("metaKey").Bool()) && !event.Call("getModifierState", "AltGraph").Bool()
		key := keyOf(code)
		if !leftToBrowser(key, text, command) {
			event.Call("preventDefault")
		}
		if _, held := c.down[code]; key != unknownKey && utf8.RuneCountInString(text) == 1 {
			c.down[code] = key
			c.report(func(in *engine.Input) { in.Strike(key, text) })
		} else if held {
			c.report(func(in *engine.Input) { in.Repeat(key) })
		} else if key != unknownKey {
			c.down[code] = key
			c.report(func(in *engine.Input) { in.Press(key) })
		}
		if !command && utf8.RuneCountInString(text) == 1 { // the others are names, such as Enter
			c.report(func(in *engine.Input) { in.Type(text) })
		}
		if key != engine.KeyEscape { // which is the user's way out of both
			c.claim()
		}
	})
	c.listen(c.element, "keyup", func(event js.Value) {
		code := event.Get("code").String()
		if c.releaseKey(code); keyOf(code) == engine.KeySuper {
			c.releaseKeys() // macOS tells of no key that comes up under Command
		}
	})
	c.listen(c.element, "blur", func(js.Value) { c.releaseKeys() })
}

// releaseKey leaves a key down while its twin, such as the other Shift, holds it.
func (c *canvas) releaseKey(code string) {
	key, held := c.down[code]
	if delete(c.down, code); held && !slices.Contains(slices.Collect(maps.Values(c.down)), key) {
		c.report(func(in *engine.Input) { in.Release(key) })
	}
}

func (c *canvas) releaseKeys() {
	for code := range c.down {
		c.releaseKey(code)
	}
}
