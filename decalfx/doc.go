// Package decalfx projects decals that drive materials and post-processing.
package decalfx
