//go:build !linux

package isolate

import "os"

// ownProgram is the new version once an upgrade has replaced the file. gob skips the fields that only one side knows.
func ownProgram() (string, error) { return os.Executable() }

func introduceSelf(string) {}
