package engine

// Key is a key or a mouse button. A key that prints is named by its place on a US keyboard, in upper
// case and without shift: 'W', '1', '['.
type Key uint8

// KeySpace is the space bar.
const KeySpace Key = ' '

// The keys that print nothing, and the mouse's buttons. Shift, Control, Alt and Super are either of the two.
const (
	KeyEscape Key = 128 + iota
	KeyEnter
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyLeft
	KeyRight
	KeyUp
	KeyDown
	KeyPageUp
	KeyPageDown
	KeyHome
	KeyEnd
	KeyShift
	KeyControl
	KeyAlt
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	MouseLeft
	MouseRight
	MouseMiddle
	KeySuper // Command, or the Windows key
)

func (k Key) onMouse() bool { return k == MouseLeft || k == MouseRight || k == MouseMiddle }
