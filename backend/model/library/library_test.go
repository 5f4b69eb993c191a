package library

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"hearth/backend/core"
	"hearth/backend/model/catalogue"
	"hearth/backend/model/gguf"
	"hearth/backend/model/hub"
	"hearth/backend/platform/download"
	"hearth/tests/kit/modelkit"
)

type files = map[string][]byte

func open(t *testing.T) (Library, *modelkit.Hub) {
	server, client := modelkit.NewHub(t), download.NewClient()
	client.Pause = 0
	return New(t.TempDir(), hub.New(server.URL, client)), server
}

func quiet(core.Progress) {}

func add(t *testing.T, l Library, request Import) (Model, error) {
	plan, err := l.PlanImport(t.Context(), request)
	if err != nil {
		return Model{}, err
	}
	return l.Install(t.Context(), plan, quiet)
}

func TestEachKindOfSourceIsImported(t *testing.T) {
	l, server := open(t)
	tiny, ready := modelkit.NewTiny("Mistral"), modelkit.GGUF(nil)
	tiny.Shards = 2
	folder, published := modelkit.Save(t, tiny.Files()), tiny.Files()
	published["consolidated.safetensors"], published["checkpoint-1/config.json"] = []byte("x"), []byte("x")
	server.Add("me/tune", published)
	server.Add("me/ready", files{"r-F16.gguf": ready, "r-Q4_K_M.gguf": ready, "mmproj-Q4_K_M.gguf": ready, "q8/r-Q8_0-00001-of-00002.gguf": ready, "q8/r-Q8_0-00002-of-00002.gguf": ready})
	for _, c := range []struct {
		source, id string
		files      int
	}{
		{folder, "my-tune", 1},
		{filepath.Join(folder, "config.json"), "my-tune-2", 1},
		{modelkit.Save(t, files{"Über Model.GGUF": ready, "mmproj.gguf": ready}), "über-model", 1},
		{filepath.Join(modelkit.Save(t, files{"s-00001-of-00002.gguf": ready, "s-00002-of-00002.gguf": ready}), "s-00002-of-00002.gguf"), "s", 2},
		{"me/tune", "tune", 1},
		{"me/ready", "r-q4_k_m", 1},
		{"me/ready:q8_0", "r-q8_0", 2},
		{"https://huggingface.co/me/ready/blob/main/r-F16.gguf", "r-f16", 1},
	} {
		model, err := add(t, l, Import{Source: c.source})
		require.NoError(t, err, c.source)
		require.Equal(t, c.id, model.ID)
		require.Len(t, model.Files, c.files)
		require.FileExists(t, filepath.Join(model.Dir, model.Weights))
	}
	require.Empty(t, server.Requests("GET", "consolidated"))
	require.Zero(t, download.SizeOf(l.staging("")))
	require.NoError(t, l.Remove(t.Context(), "my-tune"))
	require.Len(t, l.List(), 7)
	require.FileExists(t, filepath.Join(folder, "config.json"))

	model, err := add(t, l, Import{Source: folder, Name: "SmolLM2 360M", Reserved: catalogue.Builtin()})
	require.NoError(t, err)
	require.Equal(t, "smollm2-360m-2", model.ID)
}

func TestWhatIsNoChatModelIsRefusedAndLeavesNothing(t *testing.T) {
	l, server := open(t)
	other := modelkit.NewTiny("Gemma3")
	server.Add("me/other", other.Files())
	server.Add("me/lora", files{"adapter_config.json": []byte("{}"), "adapter_model.safetensors": []byte("x")})
	one := func(content []byte) string {
		return filepath.Join(modelkit.Save(t, files{"m.gguf": content}), "m.gguf")
	}
	for want, source := range map[string]string{
		"Gemma3ForCausalLM": "me/other", "merge_and_unload": "me/lora", "HF_TOKEN": "me/private", "no such model file": "me/other:Q4", "neither": "two words",
		"There is no model here": t.TempDir(),
		"Could not find":         filepath.Join(t.TempDir(), "gone"),
		"holds 2 models":         modelkit.Save(t, files{"a.gguf": nil, "b.gguf": nil}),
		"00002.gguf is missing":  modelkit.Save(t, files{"a-00001-of-00002.gguf": nil}),
		"not a model in":         one([]byte("<html>")),
		"m.gguf is incomplete":   one(modelkit.GGUF(nil)[:5000]),
		"llama-export-lora":      one(modelkit.GGUF(gguf.Metadata{"general.type": "adapter"})),
		"sees pictures":          one(modelkit.GGUF(gguf.Metadata{"general.architecture": "clip"})),
		"cannot chat":            one(modelkit.GGUF(gguf.Metadata{"llama.pooling_type": 1})),
	} {
		_, err := add(t, l, Import{Source: source})
		require.ErrorContains(t, core.AsProblem(err), want)
	}
	require.Empty(t, server.Requests("GET", ".safetensors"))
	require.Zero(t, download.SizeOf(l.cache))
}

func TestAPrivateImportThatBreaksOffIsListedAndResumed(t *testing.T) {
	l, server := open(t)
	content, request := modelkit.GGUF(nil), Import{Source: "me/ready", Token: "secret"}
	server.Add("me/ready", files{"r.gguf": content})
	server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		assert.Equal(t, "Bearer secret", r.Header.Get("Authorization"))
		cut := r.Method == http.MethodGet && strings.HasSuffix(r.URL.Path, ".gguf")
		if cut {
			_, _ = w.Write(content[:1000])
		}
		return cut
	})
	_, err := add(t, l, request)
	require.True(t, core.HasCode(err, core.CodeUnreachable), err)
	require.Empty(t, l.List())
	require.Equal(t, []Unfinished{{"r", "me/ready", 1000}}, l.Unfinished())
	server.Intercept(nil)
	_, err = add(t, l, request)
	require.NoError(t, err)
	require.Len(t, server.Requests("GET", ".gguf"), 1+len(server.Requests("bytes=1000-")))
	require.Empty(t, l.Unfinished())
}

func TestTwoInstallersShareOneDownloadAndADamagedModelIsFetchedAgain(t *testing.T) {
	l, server := open(t)
	server.Add("me/ready", files{"r.gguf": modelkit.GGUF(nil)})
	plan, err := l.Plan(t.Context(), catalogue.Model{ID: "r", Job: catalogue.JobChat, Repo: "me/ready", Revision: "main", Files: []catalogue.File{{Path: "r.gguf"}}})
	require.NoError(t, err)
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() {
			_, err := l.Install(t.Context(), plan, quiet)
			assert.NoError(t, err)
		})
	}
	both.Wait()
	require.Len(t, server.Requests("GET", "r.gguf"), 1)

	require.NoError(t, os.Truncate(filepath.Join(l.home("r"), "r.gguf"), 10))
	require.Empty(t, l.List())
	_, err = l.Install(t.Context(), plan, quiet)
	require.NoError(t, err)
	require.Len(t, l.List(), 1)
	for _, id := range []string{"", ".", "..", "r/.."} {
		require.True(t, core.HasCode(l.Remove(t.Context(), id), core.CodeNotFound), id)
	}
}

func TestAnyNameGivesAUsableID(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		name := rapid.String().Draw(r, "name")
		require.Regexp(r, validID, slug(name))
		require.Less(r, len(slug(name)), 240)
		require.NotEqual(r, slug(name+" (2)"), slug(name+" (3)"))
	})
}

func TestTheWindowFitsMemoryAndTheModel(t *testing.T) {
	model := Model{MaxContext: 16384, TokenBytes: 196608}
	require.Equal(t, 4096, model.Context(0, 4<<30))
	require.Equal(t, 8192, model.Context(0, 16<<30))
	require.Equal(t, 16384, model.Context(0, 64<<30))
	require.Equal(t, 16384, model.Context(65536, 4<<30))
}
