package isolate

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// longestSilence is for a child that is frozen or gets no core, and so never reaches its own limits.
const longestSilence = 5 * time.Minute

// child is the parent's handle on a process.
type child struct {
	process *exec.Cmd
	conn    net.Conn
	wire    *wire
	stderr  opening
	expiry  *time.Timer
}

func startChild(ctx context.Context, name string, limits Limits) (*child, error) {
	c, err := spawn(name, limits.AnswerBytes)
	if err != nil {
		return nil, err
	}
	var ready bool
	if err := c.exchange(ctx, greeting{Parent: os.Getpid(), Limits: limits}, nil, &ready); err != nil {
		c.stop()
		return nil, fmt.Errorf("%w (%s)", err, c.lastWords())
	}
	return c, nil
}

// spawn leaves the child the only holder of its end of the socket, so that its death shows at once.
func spawn(name string, answerBytes int) (*child, error) {
	program, err := ownProgram()
	if err != nil {
		return nil, err
	}
	ours, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	defer ours.Close()
	defer theirs.Close()
	conn, err := net.FileConn(ours)
	if err != nil {
		return nil, err
	}
	c := &child{conn: conn, wire: newWire(conn, answerBytes)}
	c.process = &exec.Cmd{
		Path: program,
		// The name is for ps. As a flag that no program has, it also stops one that reaches its main by mistake.
		Args: []string{os.Args[0], "--child=" + name},
		// Nothing is inherited, so a child knows no password. On one core, its CPU time is the work's own.
		Env:        []string{nameVariable + "=" + name, "GOMAXPROCS=1"},
		ExtraFiles: []*os.File{theirs},
		Stderr:     &c.stderr,
		// In a group of its own, it does not get the terminal's Ctrl-C while the parent drains.
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
	}
	if err := c.process.Start(); err != nil {
		conn.Close()
		return nil, err
	}
	return c, nil
}

// call stops the child if it returns an error.
func (c *child) call(ctx context.Context, in any, body []byte, out any) error {
	err := c.exchange(ctx, in, body, out)
	if err == nil {
		return nil
	}
	c.stop()
	switch code := c.process.ProcessState.ExitCode(); {
	case ctx.Err() != nil:
		return ctx.Err()
	case code == exitMemory:
		return ErrMemory
	case code == exitTime:
		return ErrTime
	case errors.Is(err, ErrAnswer):
		return err
	case code == exitBroken, errors.Is(err, errEncoding), errors.Is(err, os.ErrDeadlineExceeded):
		return fmt.Errorf("calling a child process: %w (%s)", err, c.lastWords())
	}
	return fmt.Errorf("%w (%s)", ErrCrash, c.lastWords())
}

func (c *child) exchange(ctx context.Context, in any, body []byte, out any) error {
	err := c.conn.SetDeadline(time.Now().Add(longestSilence))
	if err != nil {
		return err
	}
	stillOpen := context.AfterFunc(ctx, func() { c.conn.Close() })
	if err = c.wire.send(in, body); err == nil {
		_, err = c.wire.receive(out)
	}
	if !stillOpen() {
		return ctx.Err()
	}
	return err
}

// stop keeps the exit status of a child that has already ended.
func (c *child) stop() {
	_ = c.process.Process.Kill()
	_ = c.process.Wait()
	c.conn.Close()
}

// lastWords describes a child that has been stopped.
func (c *child) lastWords() string {
	return strings.TrimSpace(c.process.ProcessState.String() + " " + string(c.stderr))
}

// opening keeps the start of what is written to it, which for a crash is the cause and the top of its stack.
type opening []byte

func (o *opening) Write(text []byte) (int, error) {
	const kept = 2000
	*o = append(*o, text[:min(len(text), kept-len(*o))]...)
	return len(text), nil
}
