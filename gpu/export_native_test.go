//go:build !js

package gpu

// TrustedShader has no loop guards.
var TrustedShader = trustedShader
