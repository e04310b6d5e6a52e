package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// flight is a ribbon of birds on a loop up the gorge and back, which twists, folds and bunches as it
// goes. Its birds fly in ranks, so that few of them work out the loop.
type flight struct {
	count int
	width float32 // to each side, on average
	phase float32
	seats []seat
}

const (
	lapSeconds = 80
	rankBirds  = 40
)

func (f flight) flock() *script.Flock {
	f.seats = make([]seat, f.count)
	for i := range f.seats {
		f.seats[i] = seat{2*kit.Random(i, 1) - 1, kit.Random(i, 2) - kit.Random(i, 3), 2 * kit.Random(i, 5), kit.Random(i, 4)}
	}
	return &script.Flock{Count: f.count, Place: f.place}
}

// seat is a bird's place in its rank, and a random number of its own.
type seat struct{ aside, above, ahead, luck float32 }

// rank is the ribbon's cross-section.
type rank struct {
	centre, across, up, ahead mgl32.Vec3
	heading                   mgl32.Quat
	fold, depth               float32
}

// loop takes the laps flown, and the laps that the clock has run.
func (f *flight) loop(laps, clock float32) mgl32.Vec3 {
	cos, sin := kit.Circle(laps)
	z := -165 + 175*cos
	return mgl32.Vec3{
		riverAt(z) + 27*sin + 12*sin*sin*wave(5*laps+f.phase+2*clock),
		36 + 13*wave(laps+f.phase) + 11*wave(4*laps+2*f.phase-clock) + 22*kit.Smooth(-120, -340, z),
		z,
	}
}

func (f *flight) rank(index int, clock float32) rank {
	laps := float32(index*rankBirds)/float32(f.count) + clock
	laps += 0.014 * wave(7*laps-3*clock+f.phase) // bunches
	r := rank{centre: f.loop(laps, clock)}
	r.ahead = f.loop(laps+1e-3, clock+1e-3).Sub(r.centre).Normalize()
	level := r.ahead.Cross(mgl32.Vec3{0, 1, 0}).Normalize()
	twist := 3*laps + f.phase + 0.2*wave(5*laps+4*clock)
	cos, sin := kit.Circle(twist)
	across := level.Mul(cos).Add(level.Cross(r.ahead).Mul(sin))
	r.across, r.up = across.Mul(f.width*(1+0.65*wave(8*laps+3*clock+f.phase))), across.Cross(r.ahead)
	r.fold, r.depth = 0.7*f.width*wave(11*laps-5*clock), 0.7+0.4*wave(9*laps+f.phase)
	r.heading = origin.LookingAt(r.ahead).Rotation.Mul(mgl32.QuatRotate(0.7*wave(2*twist), mgl32.Vec3{0, 0, 1}))
	return r
}

func (f *flight) place(seconds float64, first int, birds []asset.Transform) {
	clock := float32(math.Mod(seconds/lapSeconds, 1))
	var r rank
	for k := range birds {
		i := first + k
		if k == 0 || i%rankBirds == 0 {
			r = f.rank(i/rankBirds, clock)
		}
		aside, above, luck := f.seats[i].aside, f.seats[i].above, f.seats[i].luck
		stray := 1 + 4*luck*luck*luck*luck*luck*luck*luck*luck
		beat, drift := swing(clock*float32(200+i%64)+luck), swing(clock*float32(12+i%11)+above)
		across, ahead, up := aside+0.04*drift*stray, f.seats[i].ahead+drift, r.fold*(aside*aside-0.4)+r.depth*above*stray
		bird := &birds[k]
		for axis := range 3 {
			bird.Position[axis] = r.centre[axis] + r.across[axis]*across + r.ahead[axis]*ahead + r.up[axis]*up
		}
		bird.Rotation = r.heading
		bird.Scale[0], bird.Scale[1], bird.Scale[2] = 0.72-0.12*beat, 0.6+0.52*beat, 0.7 // which beats the wings
	}
}

// swing is much like a sine of some turns, and far cheaper.
func swing(turns float32) float32 {
	x := 2*(turns-float32(math.Floor(float64(turns)))) - 1
	return 4 * x * (math.Float32frombits(math.Float32bits(x)&^(1<<31)) - 1) // |x|, with no branch to guess
}

// bird flies along -Z with its wings raised, and spans 1 m. Far away it is two triangles.
func bird(color uint32) *asset.Model {
	feathers := kit.Plain(color, 0.7)
	feathers.DoubleSided = true
	nose, tail, tip := mgl32.Vec3{0, 0, -0.3}, mgl32.Vec3{0, 0, 0.3}, mgl32.Vec3{0.5, 0.25, 0.12}
	shoulder, hip, wrist, trailing := mgl32.Vec3{0, 0, -0.13}, mgl32.Vec3{0, 0, 0.1}, mgl32.Vec3{0.22, 0.19, -0.16}, mgl32.Vec3{0.24, 0.18, 0.08}
	flank, back, belly := mgl32.Vec3{0.045, 0, -0.1}, mgl32.Vec3{0, 0.04, -0.1}, mgl32.Vec3{0, -0.07, -0.06}
	wing := []mgl32.Vec3{shoulder, hip, wrist, wrist, hip, trailing, wrist, trailing, tip}
	body := []mgl32.Vec3{nose, back, flank, nose, flank, belly, tail, flank, back, tail, belly, flank, hip, tail, {0.07, 0, 0.33}}

	model := asset.NewModel(bothHalves(append(body, wing...)...), feathers)
	model.Nodes[0].Levels = []asset.Level{
		{Below: 0.016, Parts: []asset.Part{{Mesh: bothHalves(append(wing, nose, tail, flank)...), Material: feathers}}},
		{Below: 0.007, Parts: []asset.Part{{Mesh: bothHalves(nose, hip, tip), Material: feathers}}},
	}
	return model
}

// bothHalves returns some triangles and their mirror image in X.
func bothHalves(corners ...mgl32.Vec3) *asset.Mesh {
	mesh := &asset.Mesh{}
	for _, side := range []float32{1, -1} {
		for _, p := range corners {
			mesh.Indices, mesh.Positions = append(mesh.Indices, uint32(len(mesh.Positions))), append(mesh.Positions, mgl32.Vec3{side * p[0], p[1], p[2]})
		}
	}
	return mesh
}
