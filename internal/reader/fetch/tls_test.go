package fetch

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type certified struct {
	*x509.Certificate
	key ed25519.PrivateKey
}

// testAuthority has a trusted root, and publishes certificates on a server of its own.
type testAuthority struct {
	t         *testing.T
	root      *certified
	server    *httptest.Server
	lookups   *atomic.Int32
	published sync.Map
}

func newAuthority(t *testing.T) *testAuthority {
	a := &testAuthority{t: t}
	a.server, a.lookups = serve(t, func(w http.ResponseWriter, r *http.Request) {
		if file, ok := a.published.Load(r.URL.Path); ok {
			_, _ = w.Write(file.([]byte))
		}
	})
	a.root = a.issue(nil, asAuthority)
	return a
}

func asAuthority(c *x509.Certificate) { c.IsCA = true }
func expired(c *x509.Certificate)     { c.NotAfter = time.Now().Add(-time.Minute) }

// issue makes and publishes a certificate for 127.0.0.1. With no parent, it signs itself.
func (a *testAuthority) issue(parent *certified, changes ...func(*x509.Certificate)) *certified {
	public, key, err := ed25519.GenerateKey(nil)
	require.NoError(a.t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: rand.Text()}, IPAddresses: []net.IP{{127, 0, 0, 1}}, BasicConstraintsValid: true,
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
	}
	if parent == nil {
		parent = &certified{template, key}
	}
	template.IssuingCertificateURL = []string{a.server.URL + "/" + parent.Subject.CommonName}
	for _, change := range changes {
		change(template)
	}
	der, err := x509.CreateCertificate(rand.Reader, template, parent.Certificate, public, parent.key)
	require.NoError(a.t, err)
	certificate, err := x509.ParseCertificate(der)
	require.NoError(a.t, err)
	a.published.Store("/"+template.Subject.CommonName, der)
	return &certified{certificate, key}
}

// shop serves with leaf and the rest of a chain, to a client that may reach only it and the authority.
func (a *testAuthority) shop(leaf *certified, rest ...[]byte) (*Client, string) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Proto) }))
	server.TLS = &tls.Config{Certificates: []tls.Certificate{{Certificate: append([][]byte{leaf.Raw}, rest...), PrivateKey: leaf.key}}}
	server.EnableHTTP2, server.Config.ErrorLog = true, log.New(io.Discard, "", 0)
	server.StartTLS()
	a.t.Cleanup(server.Close)
	policy := Policy{Roots: x509.NewCertPool()}
	policy.Roots.AddCert(a.root.Certificate)
	for _, allowed := range []*httptest.Server{server, a.server} {
		policy.Endpoints = append(policy.Endpoints, netip.MustParseAddrPort(allowed.Listener.Addr().String()))
	}
	return NewClient(policy), server.URL
}

func TestMissingIntermediatesAreFetchedOnce(t *testing.T) {
	a := newAuthority(t)
	upper := a.issue(a.root, asAuthority)
	lower := a.issue(upper, asAuthority)
	leaf := a.issue(lower)
	for missing, sent := range [][][]byte{{lower.Raw, upper.Raw}, {lower.Raw}, nil} {
		client, addr := a.shop(leaf, sent...)
		for range 2 {
			assert.Equal(t, "HTTP/2.0", bodyAt(t, client, Request{URL: addr, Header: http.Header{"Connection": {"close"}}}))
		}
		assert.EqualValues(t, min(2*missing, 2), a.lookups.Swap(0), "%d missing", missing)
	}
}

func TestAnIssuerMayBePublishedAsPEMOrInABundle(t *testing.T) {
	a := newAuthority(t)
	middle := a.issue(a.root, asAuthority)
	tagged := func(content []byte) asn1.RawValue {
		return asn1.RawValue{Class: asn1.ClassContextSpecific, IsCompound: true, Bytes: content}
	}
	emptySet := asn1.RawValue{Tag: asn1.TagSet, IsCompound: true}
	signed, err := asn1.Marshal([]any{1, emptySet, []any{asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 7, 1}}, tagged(middle.Raw), emptySet})
	require.NoError(t, err)
	bundle, err := asn1.Marshal([]any{asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 7, 2}, tagged(signed)})
	require.NoError(t, err)
	for _, file := range [][]byte{bundle, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: middle.Raw})} {
		a.published.Store("/"+middle.Subject.CommonName, file)
		client, addr := a.shop(a.issue(middle))
		assert.Equal(t, "HTTP/2.0", bodyAt(t, client, Request{URL: addr}))
	}
}

func TestFetchingAnIssuerExcusesNothing(t *testing.T) {
	a := newAuthority(t)
	middle := a.issue(a.root, asAuthority)
	hidden, hiddenHits := serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(middle.Raw) })
	issuerAt := func(addresses ...string) func(*x509.Certificate) {
		return func(c *x509.Certificate) { c.IssuingCertificateURL = addresses }
	}
	var many []string
	for i := range 20 {
		many = append(many, fmt.Sprint(a.server.URL, "/", i))
	}
	for name, leaf := range map[string]*certified{
		"wrong host":           a.issue(middle, func(c *x509.Certificate) { c.IPAddresses, c.DNSNames = nil, []string{"shop.example"} }),
		"expired":              a.issue(middle, expired),
		"not for servers":      a.issue(middle, func(c *x509.Certificate) { c.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth} }),
		"self-signed":          a.issue(nil, asAuthority),
		"untrusted root":       a.issue(a.issue(a.issue(nil, asAuthority), asAuthority)),
		"expired issuer":       a.issue(a.issue(a.root, asAuthority, expired)),
		"issuer no authority":  a.issue(a.issue(a.root)),
		"another's issuer":     a.issue(a.issue(nil, asAuthority), issuerAt(a.server.URL+"/"+middle.Subject.CommonName)),
		"issuer out of reach":  a.issue(middle, issuerAt(hidden.URL)),
		"many useless issuers": a.issue(middle, issuerAt(many...)),
	} {
		client, addr := a.shop(leaf)
		_, err := client.Get(t.Context(), addr)
		assert.Equal(t, "The shop's security certificate is not valid.", Explain(err), name)
		assert.LessOrEqual(t, int(a.lookups.Swap(0)), maxIssuerLookups, name)
	}
	assert.Zero(t, hiddenHits.Load())
}
