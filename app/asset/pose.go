package asset

// AllClips is the clip name that plays all of a model's clips at once.
const AllClips = "all"

// Play is a moment of one of a model's clips. The zero value is the model at rest.
type Play struct {
	// Clip is the clip's name, or AllClips.
	Clip    string
	Seconds float64
	// Once holds the clip's last pose when it has ended. By default it loops.
	Once bool
}

// Pose says how a model's nodes stand. The zero value is the model at rest.
type Pose struct {
	Play
	// From is what a cross-fade comes from, and Fade is its share of the pose, from 1 down to 0.
	From Play
	Fade float32
}
