package engine

import (
	"io/fs"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Keystroke is a typed character, or else a key that went down or repeated. A letter's key gives one of each.
type Keystroke struct {
	// Char follows the keyboard's layout and the system's input method. It is never a control character.
	Char rune
	Key  Key
	// Shift, Control, Alt and Super say what was down at the time.
	Shift, Control, Alt, Super bool

	// label stands for Key in shortcuts, if the layout has relabelled that.
	label      Key
	relabelled bool
}

// Shortcut is like Key, but follows the user's keyboard layout: it is 'Z' for whichever key types a z. Keys that type a
// non-Latin script are named by their position.
func (s Keystroke) Shortcut() Key {
	if s.relabelled {
		return s.label
	}
	return s.Key
}

// DroppedFile is a file or a folder that was dropped on the window.
type DroppedFile struct {
	// Name is its name in FS, which also has the files next to it.
	FS   fs.FS
	Name string
	// Path is its whole path, where the system tells that.
	Path string
}

// Typed returns the text that was typed since the last tick.
func (in *Input) Typed() string {
	var text strings.Builder
	for _, stroke := range in.Keystrokes() {
		if stroke.Char != 0 {
			text.WriteRune(stroke.Char)
		}
	}
	return text.String()
}

// Keystrokes returns what the keyboard did since the last tick, in order, for editing text.
func (in *Input) Keystrokes() []Keystroke { return in.strokes.items() }

// Dropped returns what was dropped on the window since the last tick. [Input.Cursor] says where.
func (in *Input) Dropped() []DroppedFile { return in.dropped.items() }

// Type types text, less its control characters. It presses no keys.
func (in *Input) Type(text string) {
	var strokes []Keystroke
	for _, char := range text {
		if !unicode.IsControl(char) {
			strokes = append(strokes, in.stroke(char, 0))
		}
	}
	in.strokes = in.strokes.with(strokes...)
}

// Repeat adds the auto-repeat keystroke of a held key.
func (in *Input) Repeat(key Key) {
	if !key.onMouse() {
		in.strokes = in.strokes.with(in.stroke(0, key))
	}
}

// Strike is Press, or Repeat if the key is already down. prints is the text that the key types in the user's layout,
// for [Keystroke.Shortcut].
func (in *Input) Strike(key Key, prints string) {
	in.keys.press(key)
	stroke := in.stroke(0, key)
	if label := labelOf(key, prints); label != key {
		stroke.label, stroke.relabelled = label, true
	}
	in.strokes = in.strokes.with(stroke)
}

// labelOf returns 0 where a Latin layout has something else in a letter's place.
func labelOf(key Key, prints string) Key {
	letter := func(r rune) bool { return r >= 'A' && r <= 'Z' || r >= 'a' && r <= 'z' }
	switch char, size := utf8.DecodeRuneInString(prints); {
	case size == 0 || size < len(prints):
	case letter(char):
		return Key(unicode.ToUpper(char))
	case letter(rune(key)) && (char < utf8.RuneSelf || unicode.Is(unicode.Latin, char)):
		return 0
	}
	return key
}

// Drop drops files on the window.
func (in *Input) Drop(files ...DroppedFile) { in.dropped = in.dropped.with(files...) }

func (in *Input) stroke(char rune, key Key) Keystroke {
	down := &in.keys.held
	return Keystroke{Char: char, Key: key, Shift: down.has(KeyShift), Control: down.has(KeyControl), Alt: down.has(KeyAlt), Super: down.has(KeySuper)}
}

// sequence is a list that never changes, so that copies of an Input are independent, and can be compared.
type sequence[T any] []T

func (s *sequence[T]) items() []T {
	if s == nil {
		return nil
	}
	return *s
}

func (s *sequence[T]) with(more ...T) *sequence[T] {
	if len(more) == 0 {
		return s
	}
	return new(sequence[T](slices.Concat(s.items(), more)))
}
