package backup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// The address is not repeated, because a mistyped one may hold its password anywhere.
var errAddress = errors.New("cannot read the database address, or a certificate that it names: it looks like postgres://user:password@host:5432/name, with any @ / ? # % in the password percent-encoded")

// connection is an open database, and what it holds.
type connection struct {
	*pgx.Conn
	url    string
	major  int
	schema string
	tables []string
}

func parseAddress(url string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(url)
	// An @ or / in a password moves the rest of it to the host or the name, which errors print.
	if err != nil || strings.Contains(config.Host+config.Database, "@") {
		return nil, errAddress
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 10 * time.Second
	}
	return config, nil
}

func connect(ctx context.Context, url string) (*connection, error) {
	config, err := parseAddress(url)
	if err != nil {
		return nil, err
	}
	c := &connection{url: url}
	if c.Conn, err = pgx.ConnectConfig(ctx, config); err != nil {
		return nil, fmt.Errorf("connect to PostgreSQL: %w", err)
	}
	err = c.QueryRow(ctx, `
		SELECT current_setting('server_version_num')::int / 10000, coalesce(current_schema(), ''), ARRAY(
			SELECT relname::text FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
			WHERE nspname = current_schema() AND relkind IN ('r', 'p')
				AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
			ORDER BY 1)`).Scan(&c.major, &c.schema, &c.tables)
	if err != nil {
		c.close()
		return nil, fmt.Errorf("look into the database: %w", err)
	}
	return c, nil
}

func (c *connection) name() string { return c.Config().Database }

func (c *connection) close() { _ = c.Close(context.Background()) } // Nothing is pending on it.

// command points a program at the same database. The password goes by the environment, which other users cannot read.
func (c *connection) command(ctx context.Context, path string, args ...string) *program {
	p := newProgram(ctx, path, append(args, "--no-password", "--dbname="+conninfo(c.url, &c.Config().Config))...)
	p.Env = append(os.Environ(), "PGPASSWORD="+c.Config().Password)
	return p
}
