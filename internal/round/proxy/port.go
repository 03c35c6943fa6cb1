package proxy

import (
	"context"
	"net"
	"strconv"
)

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
