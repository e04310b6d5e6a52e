package command

import "github.com/go-gl/mathgl/mgl32"

// InstanceData is what a draw, and each of its copies, has of its own. The fields are as in the engine's Draw.
// The zero value changes nothing.
type InstanceData struct {
	Tint, Values          mgl32.Vec4
	CopyTints, CopyValues []mgl32.Vec4
}

// PerCopy reports whether copies may differ.
func (d *InstanceData) PerCopy() bool { return len(d.CopyTints)+len(d.CopyValues) > 0 }

// OrWhite returns the colour that a tint stands for.
func OrWhite(tint mgl32.Vec4) mgl32.Vec4 {
	if tint == (mgl32.Vec4{}) {
		return mgl32.Vec4{1, 1, 1, 1}
	}
	return tint
}
