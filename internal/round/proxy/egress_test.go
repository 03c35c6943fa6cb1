package proxy

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/round/machine"
)

// stubbed is a proxy that looks nothing up, and whose every connection goes to one server of the test's.
func stubbed(environ machine.Environ, server net.Addr, dialled chan<- string) *Egress {
	e := NewEgress(environ, Hosts{"mirror.test", "*.corp.test", "db.test:5432"})
	e.resolve = func(_ context.Context, _, host string) ([]netip.Addr, error) {
		public, private := netip.MustParseAddr("203.0.113.9"), netip.MustParseAddr("10.0.0.9")
		addrs, ok := map[string][]netip.Addr{"public.test": {public}, "private.test": {private}, "mixed.test": {public, private}}[host]
		if !ok {
			return nil, errors.New("no such host")
		}
		return addrs, nil
	}
	e.dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		dialled <- address
		return new(net.Dialer).DialContext(ctx, network, server.String())
	}
	return e
}

func serveEgress(t *testing.T, e *Egress, reach Reach) net.Addr {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	go e.Serve(t.Context(), l, reach)
	return l.Addr()
}

// fetch returns a page's text through a proxy, or nothing if it is refused.
func fetch(origin *httptest.Server, proxy net.Addr, address string) string {
	transport := origin.Client().Transport.(*http.Transport).Clone()
	transport.Proxy, transport.DisableKeepAlives = http.ProxyURL(&url.URL{Scheme: "http", Host: proxy.String()}), true
	if transport.TLSClientConfig != nil {
		transport.TLSClientConfig.ServerName = "example.com" // the name on the test server's certificate
	}
	response, err := (&http.Client{Transport: transport}).Get(address)
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return ""
	}
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func hello(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "hello") }

func TestEgress(t *testing.T) {
	tests := []struct {
		name, url        string
		reach            Reach
		dialled, blocked string
	}{
		{"a registry", "https://registry.npmjs.org", NamedHosts, "registry.npmjs.org:443", ""},
		{"a named host", "http://MIRROR.test:8080", NamedHosts, "MIRROR.test:8080", ""},
		{"a named domain", "https://a.corp.test", NamedHosts, "a.corp.test:443", ""},
		{"a name that only ends alike", "https://notcorp.test", NamedHosts, "", "notcorp.test"},
		{"another port", "https://db.test:22", NamedHosts, "", "db.test:22"},
		{"a public host, for the agent", "http://public.test", NamedHosts, "", "public.test"},
		{"a public host, for setup", "https://public.test", PublicHosts, "203.0.113.9:443", ""},
		{"a private host, for setup", "https://private.test", PublicHosts, "", "private.test"},
		{"a partly private host", "http://mixed.test", PublicHosts, "", "mixed.test"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			start := httptest.NewServer
			if tt.url[:5] == "https" {
				start = httptest.NewTLSServer
			}
			origin, dialled := start(http.HandlerFunc(hello)), make(chan string, 1)
			defer origin.Close()
			e := stubbed(nil, origin.Listener.Addr(), dialled)

			page := fetch(origin, serveEgress(t, e, tt.reach), tt.url)
			close(dialled)
			want := []any{"hello", tt.dialled, []string(nil)}
			if tt.blocked != "" {
				want = []any{"", "", []string{tt.blocked}}
			}
			if diff := cmp.Diff(want, []any{page, <-dialled, e.Blocked()}); diff != "" {
				t.Errorf("page, address dialled and hosts blocked (-want +got):\n%s", diff)
			}
		})
	}
}

func TestEgressGoesThroughTheRunnersProxy(t *testing.T) {
	origin, dialled := httptest.NewTLSServer(http.HandlerFunc(hello)), make(chan string, 2)
	defer origin.Close()
	company := serveEgress(t, stubbed(nil, origin.Listener.Addr(), dialled), NamedHosts)
	ours := serveEgress(t, stubbed(machine.Environ{"https_proxy=http://proxy.test:3128"}, company, dialled), NamedHosts)

	if page := fetch(origin, ours, "https://mirror.test"); page != "hello" {
		t.Fatalf("got %q", page)
	}
	if first, second := <-dialled, <-dialled; first != "proxy.test:3128" || second != "mirror.test:443" {
		t.Errorf("dialled %s, then %s", first, second)
	}
}

func TestIsPublic(t *testing.T) {
	for addr, want := range map[string]bool{
		"203.0.113.9": true, "2001:db8::1": true,
		"127.0.0.1": false, "::1": false, "0.0.0.0": false, "192.168.0.1": false, "169.254.0.1": false,
		"100.64.0.1": false, "::ffff:10.0.0.1": false, "64:ff9b::a00:1": false, "fd00::1": false,
	} {
		if got := isPublic(netip.MustParseAddr(addr)); got != want {
			t.Errorf("isPublic(%s) = %v", addr, got)
		}
	}
}
