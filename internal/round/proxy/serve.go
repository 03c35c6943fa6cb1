package proxy

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"
)

const dialTimeout = 30 * time.Second

// serveHTTP serves until the listener is closed, and then drops every connection.
func serveHTTP(ctx context.Context, l net.Listener, handler http.Handler) {
	server := &http.Server{
		Handler:           handler,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          silence(),
	}
	_ = server.Serve(l)
	_ = server.Close()
}

// silence keeps what the sandbox sends out of the runner's log, where it could be read as a command.
func silence() *log.Logger {
	return log.New(io.Discard, "", 0)
}

// Port joins each connection to a service on the machine's own loopback interface.
type Port int

// Serve forwards connections until the listener is closed.
func (p Port) Serve(ctx context.Context, l net.Listener) {
	dialer := net.Dialer{Timeout: dialTimeout}
	for {
		client, err := l.Accept()
		if err != nil {
			return
		}
		go func() {
			service, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort("localhost", strconv.Itoa(int(p))))
			if err != nil {
				_ = client.Close()
				return
			}
			splice(ctx, client, client, service)
		}()
	}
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
