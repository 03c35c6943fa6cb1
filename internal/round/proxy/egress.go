package proxy

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/org/pr-autopilot/internal/round/machine"
)

const maxBlocked = 20

// Reach is how far a command may go.
type Reach int

// The reaches.
const (
	NamedHosts  Reach = iota // the registries and the hosts that were named
	PublicHosts              // those, and anything on the internet
)

var errBlocked = errors.New("blocked by pr-autopilot's sandbox")

// Egress is the HTTP proxy for everything but the model.
type Egress struct {
	environ machine.Environ
	named   Hosts
	resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	dial    func(ctx context.Context, network, address string) (net.Conn, error)

	mu      sync.Mutex
	blocked []string
}

// NewEgress allows the public registries and the named hosts, even where they have a private address.
func NewEgress(environ machine.Environ, named Hosts) *Egress {
	return &Egress{
		environ: environ,
		named:   slices.Concat(registries, named),
		resolve: net.DefaultResolver.LookupNetIP,
		dial:    (&net.Dialer{Timeout: dialTimeout}).DialContext,
	}
}

// Env points programs at the proxy. {port} stands for the port that it is served on.
func (e *Egress) Env() []string {
	env := []string{
		"NO_PROXY=localhost,127.0.0.1,::1", "no_proxy=localhost,127.0.0.1,::1", "NODE_USE_ENV_PROXY=1",
		"JAVA_TOOL_OPTIONS=-Dhttp.proxyHost=127.0.0.1 -Dhttp.proxyPort={port} -Dhttps.proxyHost=127.0.0.1 " +
			"-Dhttps.proxyPort={port} -Daether.connector.http.useSystemProperties=true",
	}
	for _, name := range []string{"HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "https_proxy", "YARN_HTTP_PROXY", "YARN_HTTPS_PROXY"} {
		env = append(env, name+"=http://127.0.0.1:{port}")
	}
	return env
}

// Blocked lists the first hosts that were refused, as sandbox.allowHosts would name them.
func (e *Egress) Blocked() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Sorted(slices.Values(e.blocked))
}

// Serve answers requests until the listener is closed.
func (e *Egress) Serve(ctx context.Context, l net.Listener, reach Reach) {
	serveHTTP(ctx, l, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		target := r.URL
		if r.Method == http.MethodConnect {
			target = &url.URL{Scheme: "https", Host: r.Host}
		} else if target.Scheme != "http" {
			http.Error(w, "this is a proxy: use CONNECT or an http URL", http.StatusBadRequest)
			return
		}
		way, err := e.route(r.Context(), target, reach)
		switch {
		case errors.Is(err, errBlocked):
			http.Error(w, fmt.Sprintf("%s is %v; sandbox.allowHosts can allow it", e.record(target), err), http.StatusForbidden)
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadGateway)
		case r.Method == http.MethodConnect:
			e.tunnel(w, r, way)
		default:
			e.relay(w, r, way)
		}
	}))
}

// route is an approved way to a host.
type route struct {
	addresses []string // to dial, in turn
	proxy     *url.URL // the runner's, if it stands between
}

// route resolves a name once, and what it checked is what gets dialled: a name may change its answer.
func (e *Egress) route(ctx context.Context, target *url.URL, reach Reach) (route, error) {
	address := machine.HostPort(target)
	host, port := splitEntry(address)
	proxy, err := e.environ.Proxy(target)
	if err != nil {
		return route{}, errors.New("the runner's proxy setting is not a URL")
	}
	if e.named.names(strings.TrimSuffix(host, "."), port) {
		return route{addresses: []string{address}, proxy: proxy}, nil
	}
	if reach != PublicHosts {
		return route{}, errBlocked
	}
	addrs, err := e.resolve(ctx, "ip", host)
	if err != nil && proxy == nil { // behind a proxy, outside names often resolve only there
		return route{}, fmt.Errorf("cannot resolve %s", host)
	}
	way := route{proxy: proxy}
	for _, addr := range addrs {
		if !isPublic(addr) {
			return route{}, errBlocked
		}
		way.addresses = append(way.addresses, net.JoinHostPort(addr.Unmap().String(), port))
	}
	return way, nil
}

func (e *Egress) record(target *url.URL) string {
	host := strings.ToLower(target.Host)
	host = strings.TrimSuffix(strings.TrimSuffix(host, ":443"), ":80")
	const longestName = 253
	host = host[:min(len(host), longestName)]

	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.blocked) < maxBlocked && !slices.Contains(e.blocked, host) {
		e.blocked = append(e.blocked, host)
	}
	return host
}

// relay forwards a plain HTTP request.
func (e *Egress) relay(w http.ResponseWriter, r *http.Request, way route) {
	forward := httputil.ReverseProxy{
		Rewrite:  func(*httputil.ProxyRequest) {},
		ErrorLog: silence(),
		Transport: &http.Transport{
			Proxy:              http.ProxyURL(way.proxy),
			DialContext:        func(ctx context.Context, _, _ string) (net.Conn, error) { return e.connect(ctx, way) },
			DisableKeepAlives:  true,
			DisableCompression: true,
		},
	}
	forward.ServeHTTP(w, r)
}
