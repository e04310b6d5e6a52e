package scenefile

import "github.com/sconce3d/sconce/app/internal/format/script"

var brightness = between(0, 1e6)

// readTint reads what a model or a shape has of its own, whatever its materials.
func readTint(t *table, thing *script.Thing) {
	const leastAlpha = 1e-9 // all zeros would stand for white
	tint, alpha := t.get("tint"), t.get("tint_alpha")
	if given := tint.color(brightness, white).Vec4(max(alpha.number(share, 1), leastAlpha)); tint.Present() || alpha.Present() {
		thing.Tint = given
	}
	t.get("values").evenly(thing.Values[:], anyNumber, "[x, y, z, w]")
}
