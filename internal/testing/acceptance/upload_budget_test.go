package acceptance

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/handlers/door"
	"shelfmap/handlers/scraperapi"
	"shelfmap/internal/testing/apptest"
)

const oneLink = `{"links":["https://shop.example/mug"]}`

// linkSender is an account with a list, which can stop in the middle of a request.
type linkSender struct {
	*apptest.Account
	path string
}

func newLinkSender(app *apptest.App) linkSender {
	account := app.Account("1")
	return linkSender{account, "/scraper/" + account.Scraper("https://shop.example/") + "/site/links"}
}

func (s linkSender) begin(framing, body string) *net.TCPConn {
	t := s.App.T
	conn, err := net.Dial("tcp", strings.TrimPrefix(s.App.URL, "http://"))
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	require.NoError(t, conn.SetDeadline(time.Now().Add(apptest.Patience)))
	_, err = fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: shelfmap\r\nAuthorization: Bearer %s\r\n%s\r\n\r\n%s", scraperapi.Prefix+s.path, s.FullKey, framing, body)
	require.NoError(t, err)
	return conn.(*net.TCPConn)
}

// stall announces the largest body, and sends only a third: more than sockets hold, so the server has begun to read it.
func (s linkSender) stall() *net.TCPConn {
	return s.begin(fmt.Sprint("Content-Length: ", door.MaxLinksBytes), paddedLink(door.MaxLinksBytes/3))
}

func paddedLink(size int) string { return oneLink + strings.Repeat(" ", size-len(oneLink)) }

func chunkOf(text string) string { return fmt.Sprintf("%x\r\n%s\r\n", len(text), text) }

func answerOn(t *testing.T, conn net.Conn) string {
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return fmt.Sprintf("%d retry=%s %s", response.StatusCode, response.Header.Get("Retry-After"), body)
}

func TestUploadsPastTheBudgetAreRefusedUnread(t *testing.T) {
	t.Parallel()
	const inChunks = "Transfer-Encoding: chunked"
	app := apptest.Start(t)
	first, second, third := newLinkSender(app), newLinkSender(app), newLinkSender(app)
	large := paddedLink(door.MaxBodyBytes + 1)

	stalled := first.stall()
	require.Contains(t, first.Call("POST", first.path, large).Refused(429, "TOO_MANY_REQUESTS"), "Your account has another large upload")
	require.Equal(t, 200, third.Call("POST", third.path, large).Status, "one account cannot fill the budget")

	second.stall()
	announced := third.begin(fmt.Sprint("Content-Length: ", len(large)), large[:16<<10])
	require.Regexp(t, "^429 retry=5 .*busy with other large uploads", answerOn(t, announced))
	require.Regexp(t, "^429 retry=5 ", answerOn(t, third.begin(inChunks, chunkOf(large))))
	refused := third.SignIn().Post("/scrapers/any/links/import", "links", large)
	require.Equal(t, 429, refused.Status)
	require.Contains(t, refused.Text("main"), "busy with other large uploads")

	require.Equal(t, 200, first.Call("POST", first.path, paddedLink(door.MaxBodyBytes)).Status, "a small request is never refused")
	require.Regexp(t, "^200 ", answerOn(t, third.begin(inChunks, chunkOf(oneLink)+chunkOf(""))))

	require.NoError(t, stalled.CloseWrite())
	require.Regexp(t, "^400 .*did not arrive whole", answerOn(t, stalled))
	require.Regexp(t, "^200 ", answerOn(t, third.begin(inChunks, chunkOf(large)+chunkOf(""))))
}

func TestAnUploadThatIsCutOffOrTooLargeChangesNothing(t *testing.T) {
	t.Parallel()
	sender := newLinkSender(apptest.Start(t))
	cut := sender.begin("Transfer-Encoding: chunked", chunkOf(oneLink))
	require.NoError(t, cut.CloseWrite())
	require.Regexp(t, "^400 .*did not arrive whole", answerOn(t, cut))
	endless := sender.begin("Transfer-Encoding: chunked", chunkOf(paddedLink(door.MaxLinksBytes+1)))
	require.Regexp(t, "^413 ", answerOn(t, endless))
	require.Zero(t, sender.App.Count("SELECT count(*) FROM links"))
}
