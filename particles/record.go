package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The records here mirror types.wgsl and birth.wgsl, which explain their fields.

// stateSize is the bytes of a slot of the pool.
const stateSize = 32

const none = ^uint32(0)

type state struct {
	position mgl32.Vec3
	age      float32
	velocity mgl32.Vec3
	contact  uint32
}

type page struct{ emitter, kind, first, seed uint32 }

type emitterRecord struct {
	rotation, lastRotation       mgl32.Vec4
	offset                       mgl32.Vec3
	lead                         float32
	lastOffset                   mgl32.Vec3
	elapsed                      float32
	born, head, filled, fresh    uint32
	steps, clock, firstRun, runs uint32
}

type run struct {
	end           uint32
	age, interval float32
}

type lookRecord struct {
	flags             uint32
	stretch, softness float32
	columns, rows     uint32
	frameRate         float32
}

const (
	meshFlag uint32 = 1 << iota
	additiveFlag
	litFlag
	shadowsFlag
	randomFrameFlag
	localFlag
	collidersFlag
	depthFlag
)

type kindRecord struct {
	gravity             mgl32.Vec3
	drag                float32
	lifetime, size      mgl32.Vec2
	capacity            uint32
	swirlFrequency      float32
	swirlRate           uint32
	swirlStrength       float32
	look                lookRecord
	speed, angle, spin  mgl32.Vec2
	rotation            mgl32.Vec4
	offset              mgl32.Vec3
	shape               uint32
	boxSize             mgl32.Vec3
	spread              float32
	radius, innerRadius float32
	bounce, friction    float32
	collisionRadius     float32
	colorKeys, sizeKeys uint32
	_                   uint32
	colors              [MaxKeys]mgl32.Vec4
	colorLives          [MaxKeys]float32
	sizes, sizeLives    [MaxKeys]float32
}

// newKindRecord packs an emitter that has its defaults.
func newKindRecord(e *Emitter) kindRecord {
	pair := func(r Range) mgl32.Vec2 { return mgl32.Vec2{r.Min, r.Max} }
	// The field's phases turn several times as fast as this: see swirl.
	_, turns := math.Modf(float64(e.Turbulence.Speed) / StepsPerSecond / 16)
	k := kindRecord{
		gravity: e.Gravity, drag: e.Drag, capacity: uint32(e.Capacity()), look: newLookRecord(e),
		lifetime: pair(e.Lifetime), size: pair(e.Size), speed: pair(e.Speed), angle: pair(e.Angle), spin: pair(e.Spin),
		swirlFrequency: math.Pi / e.Turbulence.Scale, swirlRate: uint32(int64(turns * (1 << 32))), swirlStrength: e.Turbulence.Strength,
		rotation: quatVec(e.Rotation), offset: e.Offset,
		shape: uint32(e.Shape.Kind), boxSize: e.Shape.Size, spread: e.Shape.Spread, radius: e.Shape.Radius, innerRadius: e.Shape.InnerRadius,
		bounce: e.Collision.Bounce, friction: e.Collision.Friction, collisionRadius: e.Collision.Radius,
		colorKeys: uint32(len(e.ColorOverLife)), sizeKeys: uint32(len(e.SizeOverLife)),
	}
	for i, key := range e.ColorOverLife {
		k.colors[i], k.colorLives[i] = key.Color, key.Life
	}
	for i, key := range e.SizeOverLife {
		k.sizes[i], k.sizeLives[i] = key.Value, key.Life
	}
	return k
}

func newLookRecord(e *Emitter) lookRecord {
	flag := func(on bool, bit uint32) uint32 {
		if on {
			return bit
		}
		return 0
	}
	b := &e.Billboard
	return lookRecord{
		flags: flag(e.Mesh != "", meshFlag) | flag(b.Blend == Additive, additiveFlag) | flag(b.Lit, litFlag) |
			flag(e.Shadows, shadowsFlag) | flag(b.Flipbook.RandomStart, randomFrameFlag) | flag(e.Local, localFlag) |
			flag(e.Collision.Colliders, collidersFlag) | flag(e.Collision.Depth, depthFlag),
		stretch: b.Stretch, softness: b.Softness,
		columns: uint32(b.Flipbook.Columns), rows: uint32(b.Flipbook.Rows), frameRate: b.Flipbook.Rate,
	}
}
