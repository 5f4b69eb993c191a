// Package engine supervises the llama-server that answers for local models.
package engine
