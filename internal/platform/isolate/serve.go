package isolate

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"syscall"
)

const (
	nameVariable = "SHELFMAP_CHILD"
	// socketFD is the first of exec.Cmd's ExtraFiles. Standard output would not do, since any package's init may print.
	socketFD = 3
	// niceness gives a child about a third of the parent's share of a busy core.
	niceness = 5
)

// A child's exit status says why it ended. Go uses 2 for a crash.
const (
	exitBroken = 70 + iota
	exitMemory
	exitTime
)

// greeting is the parent's first message.
type greeting struct {
	Parent int
	Limits Limits
}

// ServeIfChild never returns in a process that a Pool started for f, and does nothing in any other.
// Called from an init function, it works in every program that links the package, tests included.
func (f Func[In, Out]) ServeIfChild() {
	if os.Getenv(nameVariable) != f.Name {
		return
	}
	// An init function is locked to its thread, which would make each wait for work slower.
	ended := make(chan error)
	go func() { ended <- f.serve() }()
	if err := <-ended; !errors.Is(err, io.EOF) {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(exitBroken)
}

func (f Func[In, Out]) serve() error {
	// A service manager may signal every process at once, and the parent still needs this one while it drains.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	// Linux has a priority for each thread, and the group covers them all. It fails only if theirs is lower already.
	_ = syscall.Setpriority(syscall.PRIO_PGRP, 0, niceness)
	introduceSelf(f.Name)

	w := newWire(os.NewFile(socketFD, "parent"), math.MaxInt)
	var hello greeting
	if _, err := w.receive(&hello); err != nil {
		return err
	}
	dog := startWatchdog(hello.Parent, hello.Limits)
	if err := w.send(true, nil); err != nil {
		return err
	}
	for {
		var in In
		body, err := w.receive(&in)
		if err != nil {
			return err
		}
		dog.beginCall()
		if err := w.send(f.Do(in, body), nil); err != nil {
			return err
		}
		dog.endCall()
	}
}
