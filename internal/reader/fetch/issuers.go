package fetch

import (
	"context"
	"crypto/x509"
	"encoding/asn1"
	"encoding/pem"
	"io"
	"net/http"
	"sync"
	"time"
)

const (
	issuerTime     = 5 * time.Second
	maxIssuerBytes = 32 << 10
	maxIssuers     = 128
	issuerLife     = time.Hour
	// missingIssuerLife is short, since a shop cannot be read while it lasts.
	missingIssuerLife = 5 * time.Second
)

// issuers fetches and remembers the certificates of authorities, by address.
type issuers struct {
	// client is guarded, and fetches no issuers itself, so lookups cannot nest.
	client *Client
	mu     sync.Mutex
	known  map[string]*issuer
}

type issuer struct {
	mu           sync.Mutex
	certificates []*x509.Certificate
	expires      time.Time
}

// at returns the certificates at addr, or none if they cannot be had.
func (s *issuers) at(ctx context.Context, addr string) []*x509.Certificate {
	s.mu.Lock()
	entry := s.known[addr]
	if entry == nil {
		if len(s.known) == maxIssuers {
			clear(s.known)
		}
		entry = &issuer{}
		s.known[addr] = entry
	}
	s.mu.Unlock()

	entry.mu.Lock()
	defer entry.mu.Unlock()
	if time.Now().After(entry.expires) {
		entry.certificates = s.download(ctx, addr)
		if len(entry.certificates) > 0 {
			entry.expires = time.Now().Add(issuerLife)
		} else if ctx.Err() == nil { // one handshake's lack of time must not fail another shop's
			entry.expires = time.Now().Add(missingIssuerLife)
		}
	}
	return entry.certificates
}

func (s *issuers) download(ctx context.Context, addr string) []*x509.Certificate {
	ctx, cancel := context.WithTimeout(ctx, issuerTime)
	defer cancel()
	response, err := s.client.Get(ctx, addr)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	file, err := io.ReadAll(io.LimitReader(response.Body, maxIssuerBytes))
	if err != nil || response.Status != http.StatusOK {
		return nil
	}
	return parseCertificates(file)
}

// parseCertificates reads the forms that authorities publish: DER or a PKCS #7 bundle, bare or as PEM.
func parseCertificates(file []byte) []*x509.Certificate {
	if block, _ := pem.Decode(file); block != nil {
		file = block.Bytes
	}
	var bundle struct {
		Type   asn1.ObjectIdentifier
		Signed struct {
			Version          int
			Digests, Content asn1.RawValue
			Certificates     asn1.RawValue `asn1:"tag:0"`
		} `asn1:"explicit,tag:0"`
	}
	if _, err := asn1.Unmarshal(file, &bundle); err == nil {
		file = bundle.Signed.Certificates.Bytes
	}
	certificates, _ := x509.ParseCertificates(file) // what cannot be read completes no chain
	return certificates
}
