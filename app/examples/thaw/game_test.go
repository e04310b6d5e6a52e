package main

import (
	"image"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/shadowatlas"
)

// player plays the game with no window, through its controls alone.
type player struct {
	*game
	*engine.Headless
	t *testing.T
}

func newPlayer(t *testing.T, config engine.Config, width, height int) player {
	e := engine.New(config)
	g := newGame(e, embedded)
	h, err := e.Headless(width, height, g.tick)
	require.NoError(t, err)
	t.Cleanup(h.Release)
	require.NoError(t, h.Advance(time.Second/10))
	require.NotNil(t, g.round, "it has loaded")
	return player{g, h, t}
}

// hold keeps only these keys down for some ticks.
func (p player) hold(ticks int, keys ...engine.Key) {
	for _, key := range keys {
		p.Input.Press(key)
	}
	require.NoError(p.t, p.Advance(time.Duration(ticks)*time.Second/60))
	for _, key := range keys {
		p.Input.Release(key)
	}
}

// think takes a tenth of a second, like a quick person with a pad. It dashes at a wisp that is near, and else
// makes for the nearest dark lantern.
func (p player) think() {
	r := p.round
	way, pad := mgl32.Vec3{99}, &p.Input.Gamepads[2]
	for _, l := range r.lanterns {
		if to := l.at.Sub(r.ember.at); !l.lit && to.Len() < way.Len() {
			way = to
		}
	}
	for _, w := range r.wisps {
		if to := w.at.Sub(r.ember.at); to.Len() < 3 && r.ember.sinceDash >= dashRest {
			way = to
			pad.Press(engine.PadSouth)
		}
	}
	pad.Move(engine.GamepadAxes{LeftStick: mgl32.Vec2{way[0], -way[2]}.Mul(1 / max(way.Len(), 1))})
	p.hold(6)
	pad.Disconnect()
}

// grass returns the share of the lawn that looks green.
func (p player) grass() (share float64) {
	require.NoError(p.t, p.Render())
	picture, err := p.Picture()
	require.NoError(p.t, err)
	lawn := image.Rect(20, 14, 44, 26)
	for y := lawn.Min.Y; y < lawn.Max.Y; y++ {
		for x := lawn.Min.X; x < lawn.Max.X; x++ {
			if c := picture.RGBAAt(x, y); c.G > c.B && c.G > c.R {
				share++
			}
		}
	}
	return share / float64(lawn.Dx()*lawn.Dy())
}

func TestWinningBringsSpringAndIdlingLoses(t *testing.T) {
	p := newPlayer(t, engine.Config{Shadows: shadowatlas.Config{Size: 1024}, ProbesPerFrame: 8}, 64, 36)
	p.hold(30)
	assert.Equal(t, waiting, p.round.phase)
	assert.Zero(t, p.grass())

	for tries := 0; p.round.phase != won; tries++ { // it wins about every other round
		require.Less(t, tries, 20)
		p.Input.Gamepads[2].Press(engine.PadStart)
		for p.hold(1); !p.round.over(); {
			p.think()
		}
	}
	assert.Greater(t, p.round.score, lanternScore*len(p.round.lanterns))
	p.hold(180)
	assert.Greater(t, p.grass(), 0.5)
	p.Wait()
	assert.Empty(t, p.Stats().ShaderErrors)
	assert.Greater(t, p.Stats().LightsVisible, 60)
	assert.Positive(t, p.Stats().ParticlesAlive)

	best := p.best
	assert.GreaterOrEqual(t, best, p.round.score)
	p.hold(1, engine.KeyEnter)
	p.hold(1, engine.KeyDown)
	assert.Equal(t, playing, p.round.phase)
	p.hold(int(60 / coldDrain))
	assert.Equal(t, lost, p.round.phase)
	assert.Equal(t, []int{0, best}, []int{p.round.score, p.best})

	p.Input.Press(engine.KeyEscape)
	assert.ErrorIs(t, p.Advance(time.Second), engine.ErrQuit)
}

func TestTheEmberClimbsStepsIsHedgedInAndGoesWhereItIsSent(t *testing.T) {
	p := newPlayer(t, engine.Config{}, 640, 360)
	p.round.nextWisp = 99
	var highest float32
	for range 40 {
		p.hold(6, 'W', engine.KeySpace)
		highest = max(highest, p.round.ember.at[1])
	}
	assert.InDelta(t, 0.48, highest, 0.001, "two steps and a lantern's paving")
	assert.InDelta(t, 9.9, p.round.ember.at.Len(), 0.3, "the hedge")
	assert.InDelta(t, 0, p.round.ember.at[1], 0.001)

	// The paper hangs well above the foot, so the ground behind it is far from there.
	view := p.show.garden.Views()[0]
	paper := p.show.lamps[3].lit.Transform().Position.Sub(p.show.focus)
	seen := mgl32.TransformCoordinate(paper, mgl32.Perspective(view.Camera.FovY, 640.0/360, 1, 99).Mul4(view.Transform.Matrix().Inv()))
	p.Input.Cursor = mgl32.Vec2{320 * (1 + seen[0]), 180 * (1 - seen[1])}
	p.hold(1, engine.MouseLeft)
	p.hold(150)
	assert.Less(t, distance(p.round.ember.at, p.round.lanterns[3].at), float32(reach/2))
	assert.True(t, p.round.lanterns[3].lit)
}

func bareRound() *round { return newRound(0, mgl32.Vec3{0, 0, 4}, []mgl32.Vec3{{}, {0, 0, -8}}) }

func TestAWispStingsUnlessDashedThrough(t *testing.T) {
	meet := func(dash bool) *round {
		r := bareRound()
		r.wisps = []wisp{{at: r.ember.at.Add(mgl32.Vec3{2, 0, 0})}}
		for len(r.shattered) == 0 {
			r.step(mgl32.Vec3{1, 0, 0}, dash, mgl32.Vec3.Add, 1.0/60)
		}
		return r
	}
	dashed, stung := meet(true), meet(false)
	assert.Equal(t, []int{wispScore, 0}, []int{dashed.score, stung.score})
	assert.InDelta(t, 1-coldDrain*dashed.clock, dashed.ember.flame, 1e-4)
	assert.InDelta(t, 1-coldDrain*stung.clock-sting, stung.ember.flame, 1e-4)
}

func TestAWispSnuffsALantern(t *testing.T) {
	r := bareRound()
	l := &r.lanterns[0]
	r.phase, r.score, r.nextWisp, r.wisps = playing, lanternScore, 99, []wisp{{at: l.at}}
	for l.lit, l.warmth = true, 1; l.lit && !r.over(); {
		r.step(mgl32.Vec3{}, false, mgl32.Vec3.Add, 1.0/60)
	}
	assert.InDelta(t, snuffTime, r.clock, 0.05)
	assert.Zero(t, r.score)
	assert.Empty(t, r.wisps)
}
