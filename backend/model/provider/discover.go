package provider

import (
	"context"
	"slices"
	"time"

	"hearth/backend/model/llm"
	"hearth/backend/platform/config"
)

const probeTimeout = 1500 * time.Millisecond

// Found is a model server that is running on this machine.
type Found struct {
	Name   string   `json:"name"`
	URL    string   `json:"url"`
	Models []string `json:"models"`
}

// Discover asks each candidate on this machine for its models, all at once.
func Discover(ctx context.Context, candidates []config.Server) []Found {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	answers := make([]chan *Found, len(candidates))
	for i, candidate := range candidates {
		answers[i] = make(chan *Found, 1)
		go func() { answers[i] <- probe(ctx, candidate) }()
	}
	found := []Found{}
	for _, answer := range answers {
		if server := <-answer; server != nil {
			found = append(found, *server)
		}
	}
	return found
}

func probe(ctx context.Context, candidate config.Server) *Found {
	if IsRemote(candidate.URL, "") {
		return nil
	}
	models, err := llm.Server{Name: candidate.Name, URL: candidate.URL}.Models(ctx)
	// What set-up offers is a model that stays on this machine.
	names := slices.DeleteFunc(Names(models), func(model string) bool { return IsRemote(candidate.URL, model) })
	if err != nil || len(names) == 0 {
		return nil
	}
	return &Found{Name: candidate.Name, URL: candidate.URL, Models: names}
}
