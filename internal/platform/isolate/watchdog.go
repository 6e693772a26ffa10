package isolate

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// checkEvery lets a child gain little between two checks, beyond the one large copy that cannot be interrupted.
	checkEvery = 10 * time.Millisecond
	// keptBytes is the most memory that a child holds on to between calls.
	keptBytes = 64 << 20
)

// watchdog ends the process that it runs in when a call passes a limit, or the parent has gone. Go interrupts any loop
// to run it. The system's own limits would not do: macOS ignores those on memory, and those on time span all calls.
type watchdog struct {
	parent int
	limits Limits
	// ticker stands still between calls. An idle child learns of its parent's end from the socket.
	ticker *time.Ticker
	// deadline is the CPU time at which the call is too long, and 0 between calls.
	deadline atomic.Int64
}

func startWatchdog(parent int, limits Limits) *watchdog {
	// The collector works harder near the limit, so that garbage does not count against a call.
	debug.SetMemoryLimit(int64(limits.MemoryBytes) / 8 * 7)
	w := &watchdog{parent: parent, limits: limits, ticker: time.NewTicker(checkEvery)}
	w.ticker.Stop()
	go func() {
		for range w.ticker.C {
			w.check()
		}
	}()
	return w
}

func (w *watchdog) beginCall() {
	w.deadline.Store(int64(cpuTime() + w.limits.CPUTime))
	w.ticker.Reset(checkEvery)
}

func (w *watchdog) endCall() {
	w.ticker.Stop()
	w.deadline.Store(0)
	if memoryHeld() > keptBytes {
		debug.FreeOSMemory()
	}
}

func (w *watchdog) check() {
	if os.Getppid() != w.parent {
		os.Exit(exitBroken)
	}
	used, held := cpuTime(), memoryHeld()
	switch deadline := time.Duration(w.deadline.Load()); {
	case deadline == 0:
	case held > int64(w.limits.MemoryBytes):
		os.Exit(exitMemory)
	case used > deadline:
		os.Exit(exitTime)
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for bad arguments.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// memoryHeld is what Go has taken from the system and not given back, stacks included.
func memoryHeld() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}
