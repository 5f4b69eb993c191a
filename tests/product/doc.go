// Package product tests the built binary from outside: conversations, failures, crashes, keys and the real engine.
package product
