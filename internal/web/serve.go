package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"syscall"
	"time"

	"parlour/internal/web/safepage"
)

// The bounds on clients.
const (
	maxConnections = 192 // see fairListener
	maxHeader      = 16 << 10
	headerSlack    = 4 << 10  // what net/http reads beyond its MaxHeaderBytes
	sendBuffer     = 32 << 10 // the most that the kernel keeps for a client that does not read
	readTime       = 5 * time.Second
	writeTime      = 15 * time.Second
	idleTime       = 30 * time.Second
)

// Listen opens an address such as "127.0.0.1:8080" or ":8080".
func Listen(addr string) (net.Listener, error) {
	l, err := net.Listen("tcp", addr)
	if err == nil {
		return l, nil
	}
	cure := "write HOST:PORT, such as 127.0.0.1:8080 for this machine alone or :8080 for its network"
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		cure = "stop the program that has the port, or give --listen another; port 0 takes any that is free"
	case errors.Is(err, syscall.EACCES):
		cure = "give --listen a port above 1023"
	case errors.Is(err, syscall.EADDRNOTAVAIL):
		cure = "give --listen an address of this machine, or a port alone, such as :8080"
	}
	return nil, fmt.Errorf("cannot serve the page: %w: %s", err, cure)
}

// Serve answers requests until ctx ends, and then closes every connection.
func (s Server) Serve(ctx context.Context, l net.Listener, h http.Handler) error {
	hostname, _ := os.Hostname() // without one, addresses and localhost still work
	guarded := guard{next: h, hostname: strings.ToLower(hostname), loopback: listensOnLoopback(l), portal: s.Portal, hosts: s.Hosts}
	return s.serveBounded(ctx, l, guarded, writeTime)
}

func listensOnLoopback(l net.Listener) bool {
	tcp, ok := l.Addr().(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback()
}

// serveBounded is Serve with the bounds on clients, and no guard.
func (s Server) serveBounded(ctx context.Context, l net.Listener, h http.Handler, answerTime time.Duration) error {
	server := &http.Server{
		Handler:        withHeaders(h),
		MaxHeaderBytes: maxHeader - headerSlack,
		ReadTimeout:    readTime,
		WriteTimeout:   answerTime,
		IdleTimeout:    idleTime,
	}
	defer server.Close()
	defer context.AfterFunc(ctx, func() { server.Close() })()
	err := server.Serve(s.withTLS(shareConnections(smallBufferListener{l})))
	if ctx.Err() == nil {
		return fmt.Errorf("serving the page: %w", err)
	}
	return nil
}

// smallBufferListener limits the kernel's send buffer for each connection to sendBuffer.
type smallBufferListener struct{ net.Listener }

func (l smallBufferListener) Accept() (net.Conn, error) {
	c, err := l.Listener.Accept()
	if tcp, ok := c.(*net.TCPConn); ok {
		tcp.SetWriteBuffer(sendBuffer)
	}
	return c, err
}

// withHeaders refuses a request whose headers are too long, and gives every answer the headers that restrain a browser.
func withHeaders(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		safepage.Scripts.Set(w)
		h := w.Header()
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		if headerSize(r) > maxHeader {
			http.Error(w, "The request's headers are too long: clear this site's cookies.", http.StatusRequestHeaderFieldsTooLarge)
			return
		}
		next.ServeHTTP(w, r)
	}
}

// headerSize is the fewest bytes that a request's line and headers can have taken. The server's own limit is not
// enough, because on a reused connection it does not count what it has already read ahead.
func headerSize(r *http.Request) int {
	size := len(r.Method) + len(r.RequestURI) + len(r.Proto) + len(r.Host)
	for name, values := range r.Header {
		for _, value := range values {
			size += len(name) + len(":\n") + len(value)
		}
	}
	return size
}
