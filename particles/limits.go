package particles

// MaxEmitters is the most emitters in a system. Each instance reserves storage for all of them.
const MaxEmitters = 32

// MaxBursts is the most bursts of an emitter, and MaxKeys the most keys of a curve: both stand in
// a record of fixed size on the GPU.
const (
	MaxBursts = 8
	MaxKeys   = 8
)

// MaxCapacity is the most live particles of one emitter: float32 counts exactly up to here.
const MaxCapacity = 1 << 24

// MaxLifetime is a particle's longest lifetime, in seconds. It bounds the steps that one dispatch needs to seek.
const MaxLifetime = 600

// MaxFlipbookSide is the most columns or rows of a flipbook: frames of 32 texels in the widest
// texture that WebGPU allows by default.
const MaxFlipbookSide = 256

// maxMagnitude bounds every other number of a system, so that products of a few stay finite in float32.
const maxMagnitude = 1e9

// minPeriod, in seconds, is the shortest loop and the shortest life: less is never seen.
const minPeriod = 1e-3

// minSwirl, in metres, is the least scale of turbulence, which places are divided by.
const minSwirl = 1e-3

// MaxFileBytes is the size of the largest particle file, several times that of the fullest system.
const MaxFileBytes = 1 << 20

// maxFileKeys bounds the keys of a file with one emitter, well above the hundred that it can need.
// The TOML decoder's time grows with the square of the keys.
const maxFileKeys = 512

// StepsPerSecond is the rate at which particles move, on their effect's clock. It is a power of
// two, so that steps add up exactly.
const StepsPerSecond = 64

// MaxSlots is the largest pool: what one row of workgroups covers. WebGPU's default limit on a
// storage binding holds 4,194,304.
const MaxSlots = 65535 * 256

// MaxColliders bounds the work of a step: every colliding particle tests every collider.
const MaxColliders = 64

// maxSpells is how many stretches of spawning an effect remembers. Births of earlier ones that a
// renderer has not yet seen still happen, but late.
const maxSpells = 4

// maxUndrag bounds drag times the seconds by which a reader goes back, as rounding errors grow with
// its exponential.
const maxUndrag = 4

// minHalfSize, in metres, is half the thinnest box: a particle on a thinner one could be on either side.
const minHalfSize = 1e-3

// minWedge is the least cosine by which two walls must face each other to trap a particle. A right
// angle stays below it, although a stored normal has only 8 bits an axis.
const minWedge = 0.01

// A particle that touches something, and is slower than this in metres a second, stops spinning for good.
const restSpeed = 0.05
