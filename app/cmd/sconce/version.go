package main

import "runtime/debug"

// version is the module's, such as v0.1.0, or "(devel)" in a checkout, with the commit if the build knows it.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)"
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" && info.Main.Version == "(devel)" {
			return "(devel) " + setting.Value
		}
	}
	return info.Main.Version
}
