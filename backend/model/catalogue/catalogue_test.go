package catalogue

import (
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/platform/hardware"
)

func TestRecommendation(t *testing.T) {
	for _, c := range []struct {
		// In GiB, as the system reports them.
		memory, gpuMemory float64
		want              string
	}{
		{0, 0, "smollm2-135m"}, {3.7, 0, "smollm2-360m"}, {5.8, 0, "smollm2-1.7b"}, {7.1, 0, "qwen3.5-2b"}, {7.7, 8, "qwen3.5-2b"},
		{11.4, 0, "qwen3.5-4b"}, {15.3, 0.5, "qwen3.5-4b"}, {15.3, 8, "qwen3.5-9b"}, {31, 0, "qwen3.5-4b"}, {46.8, 0, "qwen3.6-35b-a3b"},
	} {
		machine := hardware.Machine{Memory: int64(c.memory * (1 << 30)), GPUMemory: int64(c.gpuMemory * (1 << 30))}
		require.Equal(t, c.want, Builtin().Recommend(machine).ID, c)
	}
}

func TestSmallerModelsSkipThoseThatWouldBeSlow(t *testing.T) {
	machine := hardware.Machine{Memory: 64 << 30}
	require.Equal(t, "qwen3.5-4b", Builtin().Below("qwen3.6-35b-a3b", machine)[0].ID)
	require.Empty(t, Builtin().Below("smollm2-135m", machine))
}

func TestEveryRowIsComplete(t *testing.T) {
	require.Len(t, Builtin().For(JobSearch), 1)
	for _, model := range Builtin() {
		require.Regexp(t, `^[a-z0-9][a-z0-9.-]+$`, model.ID)
		require.NotEmpty(t, model.GoodFor, model.ID)
		require.Equal(t, model.Template != "", model.ChatTemplate() != "", model.ID)
		for _, file := range model.Files {
			require.Positive(t, file.Size, model.ID)
			if file.SHA256 != "" {
				require.Len(t, model.Revision, 40, "%s pins a digest, so it must pin a commit", model.ID)
			}
		}
	}
}
