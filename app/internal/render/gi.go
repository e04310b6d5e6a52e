package render

import (
	"context"
	"errors"

	"github.com/sconce3d/sconce/sh"
)

// LightProgress says how far the indirect light has converged.
func (r *Renderer) LightProgress() float32 { return 1 }

// Fingerprint identifies the scene.
func (r *Renderer) Fingerprint() [32]byte { return [32]byte{} }

// Bake bakes.
func (r *Renderer) Bake(context.Context, *Frame) (*sh.Baked, error) {
	return nil, errors.ErrUnsupported
}
