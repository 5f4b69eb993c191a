package engine

import (
	"net"
	"os"
)

// newLink uses a free port on loopback, where the key keeps other users out.
func newLink() (*link, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().String()
	if err := listener.Close(); err != nil {
		return nil, err
	}
	host, port, _ := net.SplitHostPort(address)
	dir, err := os.MkdirTemp("", folderPrefix)
	if err != nil {
		return nil, err
	}
	return dialling(dir, "tcp", address, "--host", host, "--port", port), nil
}
