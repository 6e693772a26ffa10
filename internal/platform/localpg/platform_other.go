//go:build !linux

package localpg

import "syscall"

const (
	installHint     = "install it with Homebrew (brew install postgresql@17)"
	clientHint      = "install it with Homebrew (brew install libpq)"
	characterLocale = "en_US.UTF-8" // Older macOS has no C.UTF-8.
)

// endWithParent has no signal to ask for here; the next start calls stopOrphan.
func endWithParent(*syscall.SysProcAttr) {}
