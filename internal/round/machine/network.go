package machine

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"net/url"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/net/http/httpproxy"
)

// ProxyVars are the variables that name the runner's proxy.
func (e Environ) ProxyVars() Environ {
	return e.Only("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy")
}

// TrustVars are the variables that name the certificates which the runner trusts.
func (e Environ) TrustVars() Environ {
	return e.Only("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "CURL_CA_BUNDLE",
		"REQUESTS_CA_BUNDLE", "PIP_CERT", "CARGO_HTTP_CAINFO", "GIT_SSL_CAINFO", "GIT_SSL_CAPATH")
}

// Proxy returns the runner's proxy for a URL, or nil if it is reached directly.
func (e Environ) Proxy(target *url.URL) (*url.URL, error) {
	config := httpproxy.Config{
		HTTPSProxy: e.Get("HTTPS_PROXY", "https_proxy"),
		HTTPProxy:  e.Get("HTTP_PROXY", "http_proxy"),
		NoProxy:    e.Get("NO_PROXY", "no_proxy"),
	}
	return config.ProxyFunc()(target)
}

// TLS trusts the system's certificate authorities and those that the environment adds.
func (e Environ) TLS() *tls.Config {
	pool, err := x509.SystemCertPool()
	if err != nil {
		pool = x509.NewCertPool()
	}
	names := []string{"NODE_EXTRA_CA_CERTS"}
	if runtime.GOOS != "linux" { // where the system's pool has read it already
		names = append(names, "SSL_CERT_FILE")
	}
	for _, name := range names {
		if pem, err := os.ReadFile(e.Get(name)); err == nil {
			pool.AppendCertsFromPEM(pem)
		}
	}
	return &tls.Config{RootCAs: pool, MinVersion: tls.VersionTLS12}
}

// systemBundles are where Debian and Alpine, Red Hat, SUSE and macOS keep their certificate authorities.
var systemBundles = []string{"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}

// ExtendedBundle joins NODE_EXTRA_CA_CERTS to a file of authorities, or else to the system's,
// for a program that takes only one file. It is nil unless there are both.
func (e Environ) ExtendedBundle(file string) []byte {
	extra, err := os.ReadFile(e.Get("NODE_EXTRA_CA_CERTS"))
	if err != nil {
		return nil
	}
	for _, file := range slices.Concat([]string{file}, systemBundles) {
		if usual, err := os.ReadFile(file); err == nil {
			return slices.Concat(usual, []byte("\n"), extra)
		}
	}
	return nil
}

// Transport makes requests as the runner would: through its proxy, with its certificates.
func (e Environ) Transport() http.RoundTripper {
	build := func(config *tls.Config) *http.Transport {
		t := http.DefaultTransport.(*http.Transport).Clone() // for its timeouts
		t.Proxy, t.TLSClientConfig = func(r *http.Request) (*url.URL, error) { return e.Proxy(r.URL) }, config
		return t
	}
	return transport{
		plain:  build(nil),
		secure: sync.OnceValue(func() *http.Transport { return build(e.TLS()) }),
	}
}

// transport loads certificates, which is slow, only once a request needs them.
type transport struct {
	plain  *http.Transport
	secure func() *http.Transport
}

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Scheme == "https" {
		return t.secure().RoundTrip(r)
	}
	return t.plain.RoundTrip(r)
}
