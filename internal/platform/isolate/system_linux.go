package isolate

import "os"

// ownProgram is the running program even after an upgrade has replaced or removed its file.
func ownProgram() (string, error) { return "/proc/self/exe", nil }

// introduceSelf tells the system what this process is. The work can be done even if it does not listen.
func introduceSelf(name string) {
	// Otherwise top shows it as "exe".
	_ = os.WriteFile("/proc/self/comm", []byte(name), 0)
	// A machine that is out of memory should kill a child, rather than the parent or a database.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
}
