package isolate

import "os"

// ownProgram is the running program even after an upgrade has replaced or removed its file.
func ownProgram() (string, error) { return "/proc/self/exe", nil }

// volunteerForOOM has a machine that is out of memory kill this process, rather than the parent or a database.
func volunteerForOOM() {
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0) // The work can be done without it.
}
