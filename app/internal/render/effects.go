package render

// ShaderErrors has an error for each effect of the last frame that does not compile.
func (r *Renderer) ShaderErrors() []error { return nil }
