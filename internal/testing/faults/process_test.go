package faults

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/testing/apptest"
	"shelfmap/web"
)

// process is one `shelfmap serve`. Its App has its address once it is ready.
type process struct {
	*apptest.App
	cmd     *exec.Cmd
	logFile string
	exited  chan struct{}
}

// launch does not wait for the process to be ready. It turns off the exchange rates, so that no test asks the real bank.
func launch(t *testing.T, databaseURL string, flags ...string) *process {
	program, err := os.Executable()
	require.NoError(t, err)
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	defer log.Close()
	p := &process{App: handleOn(t, databaseURL), logFile: log.Name(), exited: make(chan struct{})}
	p.cmd = exec.CommandContext(t.Context(), program, append([]string{"serve", "--listen=127.0.0.1:0", "--password-cost=4", "--log-format=json",
		"--allow-network=127.0.0.1/32", "--exchange-rates-url=", "--database-url=" + databaseURL}, flags...)...)
	p.cmd.Env, p.cmd.Stderr = append(os.Environ(), apptest.ActAsProgram+"=1"), log
	require.NoError(t, p.cmd.Start())
	go func() { _ = p.cmd.Wait(); close(p.exited) }()
	t.Cleanup(func() {
		<-p.exited
		require.NotContains(t, p.log(), "DATA RACE")
		require.NotContains(t, p.log(), "panic")
		for line := range strings.Lines(p.log()) {
			if t.Failed() && !strings.Contains(line, `"level":"INFO"`) {
				t.Log(p.cmd.Process.Pid, strings.TrimSpace(line))
			}
		}
	})
	return p
}

// handleOn gives a test the database. An empty address stands for a process's private one.
func handleOn(t *testing.T, databaseURL string) *apptest.App {
	app := &apptest.App{Server: &web.Server{}, T: t, DatabaseURL: databaseURL}
	if databaseURL != "" {
		var err error
		app.DB, err = database.Open(databaseURL, time.Now)
		require.NoError(t, err)
		t.Cleanup(func() { database.Close(app.DB) })
	}
	return app
}

func serve(t *testing.T, databaseURL string, flags ...string) *process {
	return launch(t, databaseURL, flags...).ready()
}

func (p *process) ready() *process {
	apptest.Eventually(p.T, "the server to start", func() bool {
		require.True(p.T, p.alive(), p.log())
		return len(p.logged("started")) > 0
	})
	started := p.logged("started")[0]
	p.URL, p.MetricsURL = "http://"+started["listen"].(string), started["metrics"].(string)
	return p
}

func (p *process) alive() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *process) log() string {
	text, err := os.ReadFile(p.logFile)
	require.NoError(p.T, err)
	return string(text)
}

// logged returns the lines with that message, and with each field given as name, value.
func (p *process) logged(message string, fields ...string) (lines []object) {
	for text := range strings.Lines(p.log()) {
		var line object
		matches := json.Unmarshal([]byte(text), &line) == nil && line["msg"] == message
		for i := 0; i < len(fields); i += 2 {
			matches = matches && line[fields[i]] == fields[i+1]
		}
		if matches {
			lines = append(lines, line)
		}
	}
	return lines
}

func (p *process) signal(signal syscall.Signal) { require.NoError(p.T, p.cmd.Process.Signal(signal)) }

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	<-p.exited
}

func (p *process) awaitExit() (status int) {
	apptest.Eventually(p.T, "the process to end", func() bool { return !p.alive() })
	return p.cmd.ProcessState.ExitCode()
}

// front is a load balancer: one address whose process can be replaced. It answers 502 while that is dead.
type front struct {
	*apptest.App
	behind atomic.Pointer[process]
}

func frontOf(t *testing.T, p *process) *front {
	f := &front{App: handleOn(t, p.DatabaseURL)}
	f.behind.Store(p)
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL.Scheme, r.Out.URL.Host = "http", strings.TrimPrefix(f.behind.Load().URL, "http://")
		},
		// Reading the body here turns a death in the middle of an answer into a 502 as well.
		ModifyResponse: func(r *http.Response) error { _, err := httputil.DumpResponse(r, true); return err },
		ErrorHandler:   func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	})
	t.Cleanup(proxy.Close)
	f.URL = proxy.URL
	return f
}
