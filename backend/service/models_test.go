package service

import (
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/model/catalogue"
	"hearth/backend/model/hub"
	"hearth/backend/model/library"
	"hearth/backend/platform/config"
	"hearth/backend/platform/download"
	"hearth/backend/platform/paths"
	"hearth/tests/kit/modelkit"
)

// modelsRig is a home whose catalogue holds big, middle, small, least and finder. The hub has none of them yet.
type modelsRig struct {
	*Models
	t        *testing.T
	hub      *modelkit.Hub
	searches atomic.Int32
}

func newModelsRig(t *testing.T, cache string, server *modelkit.Hub) *modelsRig {
	h, err := Open(paths.Dirs{Home: t.TempDir(), Cache: cache})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, h.Close()) })
	r := &modelsRig{Models: h.Models, t: t, hub: server}
	r.client.Pause, r.folders, r.catalogue = 0, nil, nil
	r.library, r.searchInstalled = library.New(cache, hub.New(server.URL, r.client)), func() { r.searches.Add(1) }
	for _, id := range []string{"big", "middle", "small", "least", "finder"} {
		row := catalogue.Model{ID: id, Name: id, Job: catalogue.JobChat, Repo: "o/" + id, Revision: "main", Files: []catalogue.File{{Path: "m.gguf", Size: 1}}}
		if id == "finder" {
			row.Job, row.Files[0].Path = catalogue.JobSearch, "onnx/model.onnx"
		}
		r.catalogue = append(r.catalogue, row)
	}
	// Any program will do for an engine that is never started.
	self, _ := os.Executable()
	require.NoError(t, r.base.config.Update(func(s *config.Settings) { s.Engine.Path, s.Engine.ReleasesURL = self, server.URL }))
	return r
}

func (r *modelsRig) publish(ids ...string) {
	for _, id := range ids {
		r.hub.Add("o/"+id, map[string][]byte{"m.gguf": modelkit.GGUF(nil), "onnx/model.onnx": []byte("onnx")})
	}
}

func (r *modelsRig) until(reached func(ModelJob) bool) ModelJob {
	updates := r.base.feed.Subscribe()
	defer updates.Close()
	for !reached(r.Job()) {
		<-updates.Ready()
	}
	return r.Job()
}

func (r *modelsRig) finish(_ ModelJob, err error) ModelJob {
	require.NoError(r.t, err)
	return r.until(func(job ModelJob) bool { return job.State != JobRunning })
}

func TestARefusalOffersTheNextModelThatIsServedBeforeAnyDownload(t *testing.T) {
	r, both := newModelsRig(t, t.TempDir(), modelkit.NewHub(t)), InstallRequest{Chat: true, Search: true}
	require.Contains(t, r.finish(r.Install(both)).Problem.Message, "No smaller model")

	r.publish("small", "least", "finder")
	job := r.finish(r.Install(both))
	require.Equal(t, JobOffer, job.State)
	require.Equal(t, "small", job.Offer.ID)
	require.Contains(t, job.Problem.Message, "big is not available")
	require.Empty(t, r.hub.Requests("GET", "/resolve/"))

	require.Equal(t, JobDone, r.finish(r.Continue()).State)
	require.EqualValues(t, 1, r.searches.Load())

	asked, other := len(r.hub.Requests()), newModelsRig(t, r.base.dirs.Cache, r.hub)
	require.Equal(t, []localModel{{"small", "small", 8192}}, other.installed())
	require.FileExists(t, other.embeddingModel()+"/model.onnx")
	require.Equal(t, JobDone, other.finish(other.Install(both)).State)
	require.Len(t, r.hub.Requests(), asked, "a new home on a filled cache connects to nothing")

	require.NoError(t, r.base.config.Update(func(s *config.Settings) { s.Chat.Model = "local:small" }))
	require.NoError(t, r.Remove("small"))
	require.Empty(t, r.base.config.Get().Chat.Model)
	_, err := other.acquire(t.Context(), "small", nil)
	require.True(t, core.HasCode(err, core.CodeNoModel))
}

func TestABadConnectionIsNoRefusal(t *testing.T) {
	r := newModelsRig(t, t.TempDir(), modelkit.NewHub(t))
	r.publish("middle", "small")
	r.hub.Intercept(func(_ http.ResponseWriter, request *http.Request) bool {
		if strings.Contains(request.URL.Path, "middle") {
			panic(http.ErrAbortHandler)
		}
		return false
	})
	for _, model := range []string{"big", "middle"} {
		job := r.finish(r.Install(InstallRequest{Chat: true, Model: model}))
		require.Equal(t, core.CodeUnreachable, job.Problem.Code)
		require.Nil(t, job.Offer)
	}
	r.hub.Intercept(nil)
	require.Equal(t, JobDone, r.finish(r.Continue()).State)
	require.Equal(t, "middle", r.installed()[0].ID)
}

func TestACancelledDownloadIsResumedAfterARestart(t *testing.T) {
	r := newModelsRig(t, t.TempDir(), modelkit.NewHub(t))
	r.publish("big", "small")
	r.hub.Intercept(func(w http.ResponseWriter, request *http.Request) bool {
		if request.Method != http.MethodGet || !strings.HasSuffix(request.URL.Path, ".gguf") {
			return false
		}
		_, _ = w.Write(modelkit.GGUF(nil)[:100])
		w.(http.Flusher).Flush()
		<-request.Context().Done()
		return true
	})
	_, err := r.Install(InstallRequest{Chat: true, Model: "small"})
	require.NoError(t, err)
	require.Eventually(t, func() bool { return r.Job().Progress.Done == 100 }, download.NewClient().Stall, announceEvery/50)
	_, err = r.Import("o/big", "")
	require.True(t, core.HasCode(err, core.CodeBusy))
	require.True(t, core.HasCode(r.Remove("small"), core.CodeBusy))
	r.Cancel()
	require.Equal(t, JobCancelled, r.finish(ModelJob{}, nil).State)
	require.Empty(t, r.installed())

	r.hub.Intercept(nil)
	restarted := newModelsRig(t, r.base.dirs.Cache, r.hub)
	require.Equal(t, "small", restarted.finish(restarted.Install(InstallRequest{Chat: true})).Model)
	require.Len(t, r.hub.Requests("bytes=100-"), 1)
	require.Len(t, r.installed(), 1)
}

func TestSpaceIsCheckedWithTheConversionBeforeAnyDownload(t *testing.T) {
	r := newModelsRig(t, t.TempDir(), modelkit.NewHub(t))
	free, err := download.FreeSpace(r.base.dirs.Cache)
	require.NoError(t, err)
	r.hub.Add("o/big", map[string][]byte{"model.safetensors": {0}})
	r.catalogue[0].Files = []catalogue.File{{Path: "model.safetensors", Size: free / 10 * 8, SHA256: strings.Repeat("0", 64)}}
	require.Equal(t, core.CodeDiskFull, r.finish(r.Install(InstallRequest{Chat: true})).Problem.Code)
	require.Empty(t, r.hub.Requests("GET"))
}

func TestARefusedSearchModelIsReportedAndChatStillArrives(t *testing.T) {
	r := newModelsRig(t, t.TempDir(), modelkit.NewHub(t))
	r.publish("big")
	require.Contains(t, r.finish(r.Install(InstallRequest{Chat: true, Search: true})).Problem.Message, "finder is not available")
	require.Len(t, r.installed(), 1)

	require.NoError(t, r.base.config.Update(func(s *config.Settings) { s.Engine.Path = "" }))
	engine := r.checks(t.Context())[1]
	require.Equal(t, []any{core.CheckFailed, core.CodeNoEngine}, []any{engine.State, engine.Code})
	require.Equal(t, core.CodeNoEngine, r.finish(r.Install(InstallRequest{Chat: true})).Problem.Code)
}
