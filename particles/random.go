package particles

// Which of a particle's random numbers picks what.
const (
	drawLifetime uint32 = iota
	drawSize
	drawSpeed
	drawAngle
	drawSpin
	drawFrame
	drawAxis      // and the next
	drawDirection = drawAxis + 2
	drawPlace     = drawDirection + 2 // and the next two
)

// hash is PCG (Jarzynski and Olano, "Hash Functions for GPU Rendering", 2020).
func hash(x uint32) uint32 {
	state := x*747796405 + 2891336453
	word := (state>>(state>>28+4) ^ state) * 277803737
	return word>>22 ^ word
}

// seedOf is where the random numbers of one emitter of one effect start.
func seedOf(system uint32, id uint64, emitter int) uint32 {
	id &^= 1 << 63 // so a host can keep two ranges of ids apart, and an effect looks the same in either
	return hash(hash(hash(hash(system)^uint32(id))^uint32(id>>32)) ^ uint32(emitter))
}

// A particleKey gives one particle its random numbers.
type particleKey uint32

func (k particleKey) random(draw uint32) float32 {
	return float32(hash(uint32(k)+draw*0x9e3779b9)>>8) / (1 << 24)
}
