package widget

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
)

// Theme is how widgets look. Its colours are linear.
type Theme struct {
	// Panel is the background of widgets, and Well that of fields. Raised is a button's colour, and Hover its colour
	// under the mouse.
	Panel, Well, Raised, Hover mgl32.Vec4
	Text, Dim, Accent, Error   mgl32.Vec4
	// Font may be nil. Rows in menus and dialogs grow with TextSize.
	Font             *engine.Font
	TextSize, Radius float32
}

// Dark returns the default theme.
func Dark() Theme {
	return Theme{
		Panel: Hex(0x26282d), Well: Hex(0x191a1e), Raised: Hex(0x363940), Hover: Hex(0x444851),
		Text: Hex(0xdcdee3), Dim: Hex(0x8f949e), Accent: Hex(0xf0a840), Error: Hex(0xff7366), TextSize: 12, Radius: 4,
	}
}

// Hex returns the opaque colour that a colour picker calls 0xRRGGBB.
func Hex(srgb uint32) mgl32.Vec4 { return asset.SRGB(srgb).Vec4(1) }

// Faded returns c with its alpha multiplied by share.
func Faded(c mgl32.Vec4, share float32) mgl32.Vec4 { return c.Vec3().Vec4(c[3] * share) }

// Row returns the height of a row that has one line of text.
func (t *Theme) Row() float32 { return float32(math.Round(float64(t.TextSize) * 1.85)) }

func (t *Theme) padding() float32 { return t.TextSize / 2 }
