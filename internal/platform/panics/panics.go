// Package panics keeps a panic on a goroutine of our own from ending the process.
package panics

import (
	"fmt"
	"runtime/debug"
)

// Error is a panic that was caught. Its text has the stack, so it is for logs and not for users.
type Error struct {
	Cause any
	stack []byte
}

func (e *Error) Error() string { return fmt.Sprintf("panic: %v\n%s", e.Cause, e.stack) }

// Catch returns work's error, or an *Error if it panics.
func Catch(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Error{cause, debug.Stack()}
		}
	}()
	return work()
}
