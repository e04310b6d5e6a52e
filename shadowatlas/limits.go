package shadowatlas

const (
	// Tiles lie on a grid of this many texels, and a spot's is never smaller. A word has 8 bits for
	// each of x and y, which bounds the atlas.
	cell    = 64
	maxSize = 256 * cell
	// With less, an eighth of the atlas holds no cube.
	minSize = 1024

	// Six faces, or four cascades, are of no use in less.
	leastCube = 128

	// Texels at each edge of a face that lie outside its field of view, so that the filter stays inside.
	border = 2

	// A lamp's near plane, in metres. Reversed float depth loses nothing by its being so close.
	lampNear = 1e-3

	// A spot's field of view is one of these steps of its tangent, so that a word can hold it.
	// A wider spot would waste its texels on the rim, and gets a cube.
	widestTangent  = 1.75
	lensesAnOctave = 8
	lenses         = 63

	// Any rule for a spot's up fails for some direction. That one is this far from straight down, where none points.
	spotPole = 0.00731

	// A cube's faces are sheared by this, so that an upright post crosses 0.382 rows of texels in each column.
	// At that slope, the golden one, it meets the texels most evenly.
	cubeShear = 0.2546

	strengths = 31

	// A sun has four cascades at most, or six narrower ones where its shadows reach very far.
	usualCascades, maxCascades = 4, 6

	// More changes than this in a frame are merged with their neighbours, so that a plan's time does not
	// grow with changes times lamps.
	maxBoxes = 1024
)
