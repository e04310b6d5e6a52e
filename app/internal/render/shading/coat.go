package shading

// CoatAlbedo returns the share of a uniform sky that a non-metal's specular lobe reflects, as a mean over
// all views. Reflectance is Fresnel's term head on.
func CoatAlbedo(reflectance, roughness float32) float32 {
	if !(roughness > 0) {
		roughness = 0
	}
	row := dfgTable()[dfgSize*int(min(roughness, 1)*(dfgSize-1)+0.5):][:dfgSize]
	var sum, weights float32
	for i, texel := range row {
		// Columns go by the square root of the cosine, so the cube is the projected solid angle.
		weight, f0, f90 := float32(i*i*i), texel[0].Float32(), texel[1].Float32()
		if i == dfgSize-1 {
			weight /= 2
		}
		sum, weights = sum+weight*(reflectance*f0+f90)*(1+reflectance*(1/(f0+f90)-1)), weights+weight
	}
	return sum / weights
}
