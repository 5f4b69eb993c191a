package modelkit

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
	"time"
)

// AsEngine makes a test binary stand in for llama-server when it is started like one. Call it first in TestMain.
// The "model" chooses how it behaves: "broken", "no-gpu" and "stuck" fail to load in those ways. Once loaded, it
// answers /v1/crash by dying, and any other path with its process id, arguments and environment.
func AsEngine() {
	if slices.Contains(os.Args, "--list-devices") {
		os.Exit(0)
	}
	flag := func(name string) string {
		if at := slices.Index(os.Args, name); at > 0 {
			return os.Args[at+1]
		}
		return ""
	}
	die := func(words string) {
		fmt.Fprintln(os.Stderr, "0.00.001.000 I srv main: loading\n0.00.002.000 E "+words)
		os.Exit(1)
	}
	switch model := flag("--model"); {
	case model == "":
		return
	case model == "broken":
		die("error loading model: unknown model architecture: 'novel'")
	case model == "no-gpu" && flag("--device") != "none":
		die("vk::Device::allocateMemory: ErrorOutOfDeviceMemory")
	case model == "stuck":
		time.Sleep(time.Hour)
	}
	network, address := "unix", flag("--host")
	if port := flag("--port"); port != "" {
		network, address = "tcp", net.JoinHostPort(address, port)
	}
	listener, err := net.Listen(network, address)
	if err != nil {
		die(err.Error())
	}
	die(http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/crash" {
			die("GGML_ASSERT(n_tokens > 0) failed")
		}
		_, _ = w.Write(encode(Object{"PID": os.Getpid(), "Args": os.Args, "Env": os.Environ()}))
	})).Error())
}
