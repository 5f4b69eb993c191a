package hardware

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

func TestOnlyAdaptersThatComputeCount(t *testing.T) {
	require.Equal(t, []gpu{{"Intel graphics", 0}, {"AMD graphics", 8573157376}}, kernelGPUs(fstest.MapFS{
		"renderD128/device/vendor":              {Data: []byte("0x8086\n")},
		"renderD129/device/vendor":              {Data: []byte("0x1002\n")},
		"renderD129/device/mem_info_vram_total": {Data: []byte("8573157376\n")},
		"renderD130/device/vendor":              {Data: []byte("0x1af4\n")},
	}))
	require.Equal(t, []gpu{{"NVIDIA GeForce RTX 4060", 8188 << 20}}, nvidiaGPUs("NVIDIA GeForce RTX 4060, 8188\nNVIDIA-SMI has failed\n"))
	require.Greater(t, Memory(), int64(256<<20))
}
