// Package version tells which build of the program is running.
package version

import "runtime/debug"

// release is set by the linker in release archives.
var release string

// String returns the release's name, or else the version that Go derived from
// the repository at build time, or else "devel".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
