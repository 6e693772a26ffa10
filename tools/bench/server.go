package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"shelfmap/models"
)

const scraperAPI = "/api/scraper-api/api"

// server is a shelfmap process, and a Full key of an account on it.
type server struct {
	*usage
	process   *exec.Cmd
	database  string
	url       string
	key       string
	setupPath string
	browser   *http.Client
}

func (b *bench) serve(flags ...string) *server { return start(b.databaseURL, flags...).withAccount() }

func start(databaseURL string, flags ...string) *server {
	database := "--database-url=" + databaseURL
	s := &server{database: database, process: exec.Command("./shelfmap", append([]string{"serve", "--listen=127.0.0.1:0", "--allow-network=127.0.0.1/32", database}, flags...)...)}
	s.process.Stderr = warnings(os.Stderr)
	out := bufio.NewReader(must(s.process.StdoutPipe()))
	check(s.process.Start())
	s.usage = watchUsage(s.process.Process.Pid)
	s.url = regexp.MustCompile(`http://\S+`).FindString(must(out.ReadString('\n')))
	return s
}

// warnings passes on a server's log without its routine lines. They are still written, as in production.
func warnings(to io.Writer) io.Writer {
	log, writer := io.Pipe()
	go func() {
		for lines := bufio.NewReader(log); ; {
			if line := must(lines.ReadString('\n')); !strings.Contains(line, " level=INFO ") {
				fmt.Fprint(to, line)
			}
		}
	}()
	return writer
}

// withAccount is the same process, as a new account uses it.
func (s *server) withAccount() *server { return s.withCredit("1000") }

func (s *server) withCredit(euros string) *server {
	created := must(exec.Command("./shelfmap", "account", "create", "--json", "--credit="+euros, "--plan=subscription",
		"--email="+models.NewID("bench")+"@example.com", s.database).Output())
	account := decode[struct{ FullKey, SetupURL string }](created)
	return &server{usage: s.usage, process: s.process, database: s.database, url: s.url, key: account.FullKey, setupPath: strings.TrimPrefix(account.SetupURL, s.url)}
}

func (s *server) stop() {
	check(s.process.Process.Signal(os.Interrupt))
	check(s.process.Wait())
}

type reply struct {
	status int
	header http.Header
	body   []byte
}

func (s *server) send(method, path, body string) reply {
	request := must(http.NewRequest(method, s.url+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+s.key)
	request.Header.Set("Idempotency-Key", models.NewID("bench"))
	response, err := http.DefaultClient.Do(request)
	check(err)
	defer response.Body.Close()
	return reply{response.StatusCode, response.Header, must(io.ReadAll(response.Body))}
}

// call returns the body of a scraper API call that must succeed.
func (s *server) call(method, path, body string) []byte {
	answer := s.send(method, scraperAPI+path, body)
	if answer.status != http.StatusOK {
		panic(fmt.Sprintf("%s %s: %d %s", method, path, answer.status, answer.body))
	}
	return answer.body
}

func decode[T any](data []byte) (value T) {
	check(json.Unmarshal(data, &value))
	return value
}

// scraper creates one and returns the path of its routes.
func (s *server) scraper(url string) string {
	body := fmt.Sprintf(`{"name":"Bench","config":{"sourceConfig":{"url":%q}}}`, url)
	return "/scraper/" + decode[struct{ ID string }](s.call("PUT", "/scraper", body)).ID
}

func (s *server) balance() int {
	return decode[struct{ BalanceMicros int }](s.call("GET", "/wallet", "")).BalanceMicros
}

// get copies a page's body, through unpack if there is one.
func get(url string, to io.Writer, unpack func(io.Reader) io.Reader) {
	response, err := http.Get(url)
	check(err)
	defer response.Body.Close()
	expect(url, response.StatusCode, http.StatusOK)
	var body io.Reader = response.Body
	if unpack != nil {
		body = unpack(body)
	}
	must(io.Copy(to, body))
}
