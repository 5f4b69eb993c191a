//go:build full

package documents

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"hearth/backend/model/embed"
	"hearth/tests/kit"
)

func TestRetrievalByMeaning(t *testing.T) {
	folder := kit.SearchModel(t)
	embedder := embed.New(kit.ONNXRuntime(t), func() string { return folder })
	t.Cleanup(embedder.Close)
	f := newFixtureWith(t, embedder)
	f.addHousehold()
	f.checkHousehold()
	for message, want := range map[string]string{
		"Can I keep a pet in my apartment?":   "not allowed",
		"What do I pay my landlord?":          "950 euros",
		"How do I terminate my rental early?": "three months",
	} {
		if sources := f.retrieved("chat", message); assert.NotEmpty(t, sources, message) {
			assert.Contains(t, sources[0].Text, want, message)
		}
	}
}
