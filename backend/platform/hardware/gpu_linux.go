package hardware

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

func gpus() []gpu {
	// NVIDIA's driver keeps the size of the memory out of /sys.
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	query := exec.CommandContext(ctx, "nvidia-smi", "--query-gpu=name,memory.total", "--format=csv,noheader,nounits")
	query.WaitDelay = time.Second
	listing, _ := query.Output()
	return append(nvidiaGPUs(string(listing)), kernelGPUs(os.DirFS("/sys/class/drm"))...)
}

func nvidiaGPUs(listing string) []gpu {
	var found []gpu
	for line := range strings.Lines(listing) {
		name, size, _ := strings.Cut(line, ",")
		if mebibytes, err := strconv.ParseInt(strings.TrimSpace(size), 10, 64); err == nil {
			found = append(found, gpu{name, mebibytes << 20})
		}
	}
	return found
}

// kernelGPUs leaves out the display adapters of virtual machines and servers, which cannot compute.
func kernelGPUs(drm fs.FS) []gpu {
	vendors := map[string]string{"0x1002": "AMD graphics", "0x10de": "NVIDIA graphics", "0x8086": "Intel graphics"}
	read := func(name string) string {
		content, _ := fs.ReadFile(drm, name)
		return strings.TrimSpace(string(content))
	}
	var found []gpu
	nodes, _ := fs.Glob(drm, "renderD*")
	for _, node := range nodes {
		if name, known := vendors[read(node+"/device/vendor")]; known {
			memory, _ := strconv.ParseInt(read(node+"/device/mem_info_vram_total"), 10, 64)
			found = append(found, gpu{name, memory})
		}
	}
	return found
}
