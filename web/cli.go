// Package web holds the commands, their settings, and the wiring of the server.
package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"reflect"
	"syscall"

	"github.com/alecthomas/kong"

	"shelfmap/internal/platform/localpg"
	"shelfmap/models"
)

type commands struct {
	Serve   serveCommand `cmd:"" help:"Migrate the database, serve the portal and APIs, and run jobs."`
	Account struct {
		Create       accountCreateCommand `cmd:"" help:"Create an account with a Full key, a Read key and a link to choose its password."`
		PasswordLink passwordLinkCommand  `cmd:"" help:"Print a one-time link at which a user chooses a new password."`
	} `cmd:"" help:"Manage accounts."`
	Map     mapCommand     `cmd:"" help:"Print a site's addresses. Needs no server or database."`
	Purge   purgeCommand   `cmd:"" help:"Run the nightly purge now: wipe all stored sitemap entries."`
	Backup  backupCommand  `cmd:"" help:"Write the whole database to a new file. Works beside a running server."`
	Restore restoreCommand `cmd:"" help:"Load a backup into an empty database that no server is running on."`
	Version versionCommand `cmd:"" help:"Print the version, commit, Go version and platform."`
}

// console is where a command's results and remarks go.
type console struct{ out, err io.Writer }

// exitError ends a command with a status of its own.
type exitError struct {
	status  int
	message string
}

func (e exitError) Error() string { return e.message }

func newParser(grammar any, options ...kong.Option) (*kong.Kong, error) {
	return kong.New(grammar, append(options,
		kong.Name("shelfmap"),
		kong.Description("From a shop's address to a spreadsheet of names, prices and stock."),
		kong.DefaultEnvars("SHELFMAP"),
		kong.TypeMapper(reflect.TypeFor[models.Money](), kong.MapperFunc(decodeEuros)),
		kong.Vars{"dataDir": localpg.DefaultDataDir()},
	)...)
}

func decodeEuros(ctx *kong.DecodeContext, target reflect.Value) error {
	var typed string
	if err := ctx.Scan.PopValueInto("euros", &typed); err != nil {
		return err
	}
	amount, err := models.ParseMoney(typed)
	target.SetInt(int64(amount))
	return err
}

// Main runs the command line and returns the exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	fail := func(status int, err error) int {
		fmt.Fprintln(stderr, "shelfmap:", err)
		return status
	}
	parser, err := newParser(&commands{}, kong.Writers(stdout, stderr), kong.BindTo(ctx, (*context.Context)(nil)))
	if err != nil {
		return fail(1, err)
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fail(2, err)
	}
	err = command.Run(console{stdout, stderr})
	if exit, ok := errors.AsType[exitError](err); ok {
		return fail(exit.status, err)
	} else if err != nil {
		return fail(1, err)
	}
	return 0
}
