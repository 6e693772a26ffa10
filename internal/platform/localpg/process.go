package localpg

import (
	"os/exec"
	"runtime"
)

// process is a child that is waited for from the moment it starts.
type process struct {
	cmd    *exec.Cmd
	exited chan struct{}
	err    error
}

// startProcess holds a thread for the child's whole life, because Linux sends
// the parent-death signal when the starting thread ends, not its process.
func startProcess(cmd *exec.Cmd) (*process, error) {
	p := &process{cmd: cmd, exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		err := cmd.Start()
		started <- err
		if err == nil {
			p.err = cmd.Wait()
		}
	}()
	return p, <-started
}

func (p *process) wait() error {
	<-p.exited
	return p.err
}

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}
