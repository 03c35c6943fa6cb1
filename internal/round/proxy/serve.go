package proxy

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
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
