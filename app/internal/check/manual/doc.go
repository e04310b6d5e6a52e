// Package manual holds the test that compiles the code in every Markdown page of the repository.
// Run it with -count=1, because Go's test cache does not watch files outside the module.
//
// A page declares the names that its blocks take for granted in comments at its end, which readers
// do not see:
//
//	<!-- go
//	var device *wgpu.Device
//	func draw(pass *wgpu.RenderPassEncoder) error
//	-->
//	<!-- wgsl
//	var<private> normal: vec3f;
//	-->
//
// A page's Go blocks are type-checked in order as the body of one function, whose result is
// "err error". Each block sees the variables of those before it, may declare them again, and need not
// use its own. Our public packages, wgpu, mgl32 and the usual standard ones need no import; any other
// is imported in the comment. A block of whole functions goes beside that function, and one that starts
// with "package" is checked alone, as it stands.
//
// Each WGSL block is compiled on the device, with the libraries' shaders and the page's comment. A block
// of statements becomes the body of a function that may return a vec4f. A block that has a decalfx
// hook is checked as an effect.
//
// TOML blocks are opened by the tests of the loaders, so only the pages that those read may have any.
// Other blocks are marked sh, json or text. One with no mark fails, and so does indented Go.
package manual
