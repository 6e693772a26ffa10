package main

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"
)

const (
	uploadShop  = "https://shop.example"
	uploadBytes = 60 << 20
	// uploadPeakMiB leaves 300 MiB of a GiB for pages.
	uploadPeakMiB = 724
)

// uploads has six accounts send 60 MiB of links at once, each again for as long as it is told to.
func (b *bench) uploads() {
	const product = uploadShop + "/product/stoneware-mug-with-a-blue-glaze-%07d"
	json := `{"links":[` + repeated(`"`+product+`",`) + `"` + uploadShop + `"]}`
	lines := repeated(product + "\n")
	b.sixAtOnce("JSON", func(s *server, scraper string) {
		s.upload(http.DefaultClient, scraperAPI+scraper+"/site/links", "application/json", func() io.Reader { return strings.NewReader(json) })
	})
	b.sixAtOnce("chunked JSON", func(s *server, scraper string) {
		s.upload(http.DefaultClient, scraperAPI+scraper+"/site/links", "application/json", func() io.Reader { return io.MultiReader(strings.NewReader(json)) })
	})
	b.sixAtOnce("files, previewed and confirmed", func(s *server, scraper string) { s.importFile(scraper, lines) })
}

func repeated(format string) string {
	var text strings.Builder
	for i := 0; text.Len() < uploadBytes; i++ {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func (b *bench) sixAtOnce(name string, send func(s *server, scraper string)) {
	s := start(b.databaseURL)
	defer s.stop()
	var senders sync.WaitGroup
	for range 6 {
		senders.Go(func() {
			account := s.withAccount()
			scraper := account.scraper(uploadShop)
			send(account, scraper)
			expect("links listed", decode[struct{ LinkCount int }](account.call("GET", scraper+"/site", "")).LinkCount > 800_000, true)
		})
	}
	took := timed(senders.Wait)
	b.memory(fmt.Sprintf("uploads: six of 60 MiB as %s, all added in %s", name, show(took)), s, uploadPeakMiB)
	execute(b.databaseURL, "TRUNCATE links")
}

func (s *server) upload(client *http.Client, path, contentType string, body func() io.Reader) []byte {
	for {
		request := must(http.NewRequest(http.MethodPost, s.url+path, body()))
		request.Header.Set("Authorization", "Bearer "+s.key)
		request.Header.Set("Content-Type", contentType)
		response, err := client.Do(request)
		check(err)
		answer := must(io.ReadAll(response.Body))
		check(response.Body.Close())
		if response.StatusCode != http.StatusTooManyRequests {
			expect(path, response.StatusCode, http.StatusOK)
			return answer
		}
		time.Sleep(must(time.ParseDuration(response.Header.Get("Retry-After") + "s")))
	}
}

func (s *server) importFile(scraper, text string) {
	browser, path := s.signIn(), strings.Replace(scraper, "/scraper/", "/scrapers/", 1)+"/links/import"
	var page, body bytes.Buffer
	s.download(path, &page)
	form := multipart.NewWriter(&body)
	token := inputValue(page.Bytes(), "_csrf")
	check(form.WriteField("_csrf", token))
	must(io.WriteString(must(form.CreateFormFile("file", "links.txt")), text))
	check(form.Close())
	preview := s.upload(browser, path, form.FormDataContentType(), func() io.Reader { return bytes.NewReader(body.Bytes()) })
	confirm := url.Values{"_csrf": {token}, "import": {inputValue(preview, "import")}}.Encode()
	s.upload(browser, path+"/confirm", "application/x-www-form-urlencoded", func() io.Reader { return strings.NewReader(confirm) })
}

func inputValue(page []byte, name string) string {
	return string(regexp.MustCompile(`name="` + name + `" value="([^"]+)"`).FindSubmatch(page)[1])
}
