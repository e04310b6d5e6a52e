package shading

import "math"

// sheenAlbedo returns what a white sheen reflects of a uniform sky. Its distribution is "Charlie" (Conty and
// Kulla, 2017), and its masking is Neubelt and Pettineo's (2013).
func sheenAlbedo(nDotV, roughness float64) (albedo float64) {
	const rings, turns = 24, 8
	alpha, across := max(roughness*roughness, 1e-3), math.Sqrt(1-nDotV*nDotV)
	for ring := range rings {
		sin := math.Pow((float64(ring)+0.5)/rings, 1/(2+1/alpha))
		nDotH := math.Sqrt(1 - sin*sin)
		for turn := range turns {
			vDotH := across*sin*math.Cos(math.Pi*(float64(turn)+0.5)/turns) + nDotV*nDotH
			if nDotL := 2*vDotH*nDotH - nDotV; nDotL > 0 && vDotH > 0 {
				albedo += nDotL * vDotH / (nDotH * (nDotL + nDotV - nDotL*nDotV))
			}
		}
	}
	return albedo / (rings * turns)
}
