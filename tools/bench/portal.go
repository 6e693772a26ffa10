package main

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
)

// signIn spends the account's set-up link, the first time that it is called.
func (s *server) signIn() *http.Client {
	if s.browser != nil {
		return s.browser
	}
	s.browser = &http.Client{Jar: must(cookiejar.New(nil))}
	s.download("/sign-in", io.Discard)
	form := url.Values{"password": {"benchmark password"}, "_csrf": {s.browser.Jar.Cookies(must(url.Parse(s.url)))[0].Value}}
	response, err := s.browser.PostForm(s.url+s.setupPath, form)
	check(err)
	defer response.Body.Close()
	expect("page after signing in", response.Request.URL.Path, "/scrapers")
	return s.browser
}

// download copies what a signed-in user gets at a path.
func (s *server) download(path string, to io.Writer) {
	response, err := s.signIn().Get(s.url + path)
	check(err)
	defer response.Body.Close()
	expect(path, response.StatusCode, http.StatusOK)
	must(io.Copy(to, response.Body))
}
