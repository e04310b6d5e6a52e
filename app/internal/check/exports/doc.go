// Package exports holds only tests, of what all modules export: that it is documented, that the
// libraries' WGSL can be joined and suits every driver, and that their objects record and are released alike.
package exports
