package robots

import (
	"context"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"shelfmap/internal/reader/fetch"
)

// Path is where a site keeps its file.
const Path = "/robots.txt"

// Client sends a request, as a *fetch.Client does.
type Client interface {
	Do(ctx context.Context, request fetch.Request) (*fetch.Response, error)
}

// Request asks for one site's file.
type Request struct {
	Origin string // scheme and host
	Jar    *fetch.Jar
	// ReadErrorPage has the body read whatever the status, for a caller that looks for a bot challenge in it.
	ReadErrorPage bool
}

// Answer is as much as the site answered.
type Answer struct {
	Redirects []string
	// Response is nil if there was none. Its body is closed.
	Response *fetch.Response
	// Body is decoded as its byte order mark says, and ends just past MaxBytes.
	Body []byte
	// File is nil unless the status is 2xx and the body came without an error.
	File *File
}

// Fetch asks once. What a status or an error means, and whether to ask again, is for the caller to say.
// Beside an error, the answer holds what came before it.
func Fetch(ctx context.Context, client Client, request Request) (answer Answer, err error) {
	response, err := client.Do(ctx, fetch.Request{URL: request.Origin + Path, Jar: request.Jar, OnRedirect: func(to string) error {
		answer.Redirects = append(answer.Redirects, to)
		return nil
	}})
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	answer.Response = response
	served := response.Status/100 == 2
	if !served && !request.ReadErrorPage {
		return answer, nil
	}
	text := transform.NewReader(response.Body, unicode.BOMOverride(transform.Nop))
	answer.Body, err = io.ReadAll(io.LimitReader(text, MaxBytes+1)) // the extra byte tells Parse that the last line is cut
	if served && err == nil {
		answer.File = Parse(answer.Body, fetch.Agent)
	}
	return answer, err
}
