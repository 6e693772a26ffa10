// Package trace carries a request's correlation id to the jobs that it starts, and onto their log lines.
package trace

import (
	"context"
	"log/slog"
)

// Field names the id in logs and in a job's metadata.
const Field = "correlationId"

type key struct{}

// With returns a context that carries the id.
func With(ctx context.Context, id string) context.Context { return context.WithValue(ctx, key{}, id) }

// ID returns the context's id, or "".
func ID(ctx context.Context) string {
	id, _ := ctx.Value(key{}).(string)
	return id
}

// Attr is the context's id for a log line. With none it is empty, and slog leaves it out.
func Attr(ctx context.Context) slog.Attr {
	if id := ID(ctx); id != "" {
		return slog.String(Field, id)
	}
	return slog.Attr{}
}
