package run

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPagesThatDifferOnlyInIdsTimesAndAddressesAreOne(t *testing.T) {
	for _, pair := range [][2]string{
		{"<title>Request Rejected</title>Your support ID is: 9", "<title>Request Rejected</title>Your support ID is: 18446744073709"},
		{"<h1>Incident 7f3a9c</h1>At 09:59:59", "<h1>Incident 11bb02</h1>At 10:00:00"},
		{"<p>No access to <b>/p/red-boot</b>", "<p>No access to <b>https&#58;&#47;&#47;shop.example&#47;hat</b>"},
		{`<form action="?a"><script>go("a")</script>Are you human?`, `<form action="?b"><script>go("b")</script>Are you human?`},
		{"<!-- a > b --><SCRIPT>a</b>b</SCRIPT >Closed<", "<!-- c > d --><SCRIPT>c</d>d</SCRIPT >Closed<style"},
		{"<p>Ref ABCDEFGHIJKLMNOPQRSTUV", "<p>Ref VUTSRQPONMLKJIHGFEDCBA"},
		{"<p>维护中，编号123456。", "<p>维护中，编号9。"},
	} {
		require.Equal(t, fingerprintOf([]byte(pair[0])), fingerprintOf([]byte(pair[1])), pair[0])
	}
}

func TestDifferentArticlesAreNotOnePage(t *testing.T) {
	for _, pair := range [][2]string{
		{"<title>Blog</title><p>Caring for boots", "<title>Blog</title><p>Caring for hats"},
		{"<h1>Issue <b>12</b></h1>News", "<h1>Issue <b>13</b></h1>News"},
		{"<script>a<b</script>&#1063;&#1072;&#1081;", "<script>a<b</script>&#1052;&#1105;&#1076;"},
		{"<p>\xd7\xe0\xe9", "<p>\xcc\xb8\xe4"},
		{"<p>2026年的靴子保养方法和常见问题解答", "<p>2026年的帽子保养方法和常见问题解答"},
	} {
		require.NotEqual(t, fingerprintOf([]byte(pair[0])), fingerprintOf([]byte(pair[1])), pair[0])
	}
}

func TestOnlyAPageOfScriptsAndNoTextIsBlank(t *testing.T) {
	for page, blank := range map[string]bool{
		`<title>The finest shop for boots, hats and coats</title><noscript>Please switch on JavaScript to use this shop.</noscript><div>Loading</div><script src=a.js></script>`: true,
		"<p>Back soon": false,
		"<script>count()</script><p>We are closed for maintenance until this evening.": false,
	} {
		require.Equal(t, blank, fingerprintOf([]byte(page)).Blank, page)
	}
}
