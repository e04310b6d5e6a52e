package gpuscene

import (
	"testing"

	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestCrowdPieceLayout(t *testing.T) {
	wgsltest.SameLayout[crowdPiece](t, crowdShader(), "Piece")
}
