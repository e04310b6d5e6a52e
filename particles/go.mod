module github.com/sconce3d/sconce/particles

go 1.26

require (
	github.com/go-gl/mathgl v1.0.0
	github.com/oliverbestmann/webgpu v1.36.0
	github.com/pelletier/go-toml/v2 v2.4.3
	github.com/sconce3d/sconce/gpu v0.1.0
	github.com/stretchr/testify v1.12.1
	pgregory.net/rapid v1.3.0
)
