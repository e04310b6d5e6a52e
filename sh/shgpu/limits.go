package shgpu

const (
	// defaultCubeSize is as fine as a panorama 1024 pixels wide.
	defaultCubeSize = 256
	// brightestTexel is what an image's peak is stored as. Halves end at 65504, and keep all their
	// precision down to a billionth of this.
	brightestTexel = 60000
	// dimmestPeak keeps the scale of a black image, and its inverse, within a float32.
	dimmestPeak = 1e-30
	// sunRadius, in radians, is how much of the sky can pass for one point: at the edge of its shadow
	// a disc this wide gives 2% of its full light, where the point gives none.
	sunRadius = 0.1
	// sunContrast is how many times brighter than the sky's mean a pixel must be to join the sun.
	sunContrast = 4
	// workgroupSide is that of every pass's square workgroups.
	workgroupSide = 8
)
