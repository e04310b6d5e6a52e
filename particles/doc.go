// Package particles simulates particles on the GPU, as meshes or billboards.
package particles
