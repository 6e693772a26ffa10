package backup

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// program is one run of pg_dump, pg_restore or psql.
type program struct {
	*exec.Cmd
	complaints strings.Builder
	ctx        context.Context
}

func newProgram(ctx context.Context, path string, args ...string) *program {
	p := &program{Cmd: exec.CommandContext(ctx, path, args...), ctx: ctx}
	p.Stderr = &p.complaints
	return p
}

// explain replaces a bare exit status with what the program said.
func (p *program) explain(err error) error {
	complaints := strings.TrimSpace(p.complaints.String())
	switch {
	case err == nil:
		return nil
	case p.ctx.Err() != nil:
		return fmt.Errorf("%s was interrupted", filepath.Base(p.Path))
	case complaints != "":
		return errors.New(complaints)
	}
	return fmt.Errorf("%s: %w", filepath.Base(p.Path), err)
}
