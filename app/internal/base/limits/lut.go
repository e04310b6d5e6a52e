package limits

// The limits on a colour look-up table.
const (
	// LUTCubeSize bounds the side of a 3D table, which then takes 16 MiB on the GPU. Most have 17 to 65.
	LUTCubeSize = 129

	// LUTCurveSize bounds the entries of a 1D table. It is the most that a .cube file may have.
	LUTCurveSize = 65536

	// LUTFileBytes bounds a .cube file. The largest table fits with 60 bytes a line.
	LUTFileBytes = 128 << 20
)
