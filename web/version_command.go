package web

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

type versionCommand struct{}

func (versionCommand) Run(term console) error {
	commit := cmp.Or(buildSetting("vcs.revision"), "unknown")
	if buildSetting("vcs.modified") == "true" {
		commit += " (with uncommitted changes)"
	}
	_, err := fmt.Fprintf(term.out, "shelfmap %s\ncommit   %s\ngo       %s\nplatform %s/%s\n",
		version(), commit, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

// version is what Go stamps on a build from a git checkout: its tag, or else the commit's time and hash.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

func buildSetting(key string) string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			if setting.Key == key {
				return setting.Value
			}
		}
	}
	return ""
}
