package proxy

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"

	"github.com/org/pr-autopilot/internal/round/machine"
)

// tunnel answers CONNECT. It never looks inside, so the command verifies the host's own certificate.
func (e *Egress) tunnel(w http.ResponseWriter, r *http.Request, way route) {
	server, err := e.connect(r.Context(), way)
	if err == nil && way.proxy != nil {
		server, err = e.throughProxy(r.Context(), server, way.proxy, r.Host)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		_ = server.Close()
		return
	}
	_, _ = io.WriteString(client, "HTTP/1.1 200 Connection established\r\n\r\n")
	early := io.LimitReader(buffered, int64(buffered.Reader.Buffered()))
	splice(r.Context(), client, io.MultiReader(early, client), server)
}

// connect dials the first hop of a route.
func (e *Egress) connect(ctx context.Context, way route) (net.Conn, error) {
	if way.proxy != nil {
		return e.dial(ctx, "tcp", machine.HostPort(way.proxy))
	}
	err := errors.New("the host has no address")
	for _, address := range way.addresses {
		var conn net.Conn
		if conn, err = e.dial(ctx, "tcp", address); err == nil {
			return conn, nil
		}
	}
	return nil, err
}

// throughProxy asks the runner's proxy, at the other end of conn, for a tunnel of its own.
func (e *Egress) throughProxy(ctx context.Context, conn net.Conn, proxy *url.URL, address string) (net.Conn, error) {
	raw := conn
	defer context.AfterFunc(ctx, func() { _ = raw.Close() })()
	if proxy.Scheme == "https" {
		config := e.environ.TLS()
		config.ServerName = proxy.Hostname()
		conn = tls.Client(conn, config)
	}
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if proxy.User != nil {
		password, _ := proxy.User.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(proxy.User.Username()+":"+password)))
	}
	if err := askForTunnel(conn, request); err != nil {
		_ = conn.Close()
		return nil, fmt.Errorf("the runner's proxy: %w", err)
	}
	return conn, nil
}

func askForTunnel(conn net.Conn, request *http.Request) error {
	if err := request.Write(conn); err != nil {
		return err
	}
	// In TLS the client speaks first, so the buffer holds nothing but the answer.
	response, err := http.ReadResponse(bufio.NewReader(conn), request) //nolint:bodyclose // its body is the tunnel
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	return nil
}

// splice copies both ways until both ends are done or ctx is. What the client sends is read from buffered.
func splice(ctx context.Context, client net.Conn, buffered io.Reader, server net.Conn) {
	hangUp := func() { _, _ = client.Close(), server.Close() }
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()

	relay := func(to net.Conn, from io.Reader) {
		_, _ = io.Copy(to, from)
		if half, ok := to.(interface{ CloseWrite() error }); ok {
			_ = half.CloseWrite()
		}
	}
	var both sync.WaitGroup
	both.Go(func() { relay(server, buffered) })
	relay(client, server)
	both.Wait()
}
