package scenefile

import "github.com/sconce3d/sconce/app/internal/format/script"

// readTint reads what a model or a shape has of its own, whatever its materials.
func readTint(t *table, thing *script.Thing) {
	if tint, alpha := t.get("tint"), t.get("tint_alpha"); tint.present() || alpha.present() {
		// All zeros would stand for white.
		const leastAlpha = 1e-9
		thing.Tint = tint.color(between(0, 1e6), white).Vec4(max(alpha.number(share, 1), leastAlpha))
	}
	t.get("values").evenly(thing.Values[:], anyNumber, "[x, y, z, w]")
}
