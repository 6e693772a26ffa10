package scaletest

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgproto3"
)

// ReportPlans has a database send each statement's plan to connections that open later, for Counter.Rows.
func ReportPlans(ctx context.Context, databaseURL string) error {
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	var statements strings.Builder
	for _, setting := range []string{
		"session_preload_libraries = auto_explain", "auto_explain.log_min_duration = 0", "auto_explain.log_analyze = on",
		"auto_explain.log_timing = off", "auto_explain.log_format = json", "auto_explain.log_level = notice", "auto_explain.log_nested_statements = on",
	} {
		statements.WriteString("ALTER DATABASE " + pgx.Identifier{conn.Config().Database}.Sanitize() + " SET " + setting + ";")
	}
	_, err = conn.Exec(ctx, statements.String())
	return err
}

// Rows returns how many rows the steps of all plans handled during work. Unlike a time, it is the same on any machine.
func (c *Counter) Rows(work func()) int {
	before := c.rows.Load()
	work()
	return int(c.rows.Load() - before)
}

type planStep struct {
	Rows     float64 `json:"Actual Rows"`
	Loops    float64 `json:"Actual Loops"`
	Filtered float64 `json:"Rows Removed by Filter"`
	Plans    []planStep
}

func (p planStep) handled() int64 {
	rows := int64((p.Rows + p.Filtered) * p.Loops)
	for _, child := range p.Plans {
		rows += child.handled()
	}
	return rows
}

// answer passes on what the database says, and adds up the plans among it.
func (c *Counter) answer(database *pgproto3.Frontend, client *pgproto3.Backend) {
	for message, err := database.Receive(); err == nil; message, err = database.Receive() {
		if notice, ok := message.(*pgproto3.NoticeResponse); ok {
			var explained struct{ Plan planStep }
			if _, plan, _ := strings.Cut(notice.Message, "plan:"); json.Unmarshal([]byte(plan), &explained) == nil {
				c.rows.Add(explained.Plan.handled())
			}
		}
		if client.Send(message); client.Flush() != nil {
			return
		}
	}
}
