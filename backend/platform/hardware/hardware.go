// Package hardware says how much memory this machine has, and which graphics processor.
package hardware

import (
	"fmt"
	"math"

	"github.com/shirou/gopsutil/v4/mem"
)

// Machine is what decides which model and which engine build suit a computer.
type Machine struct {
	// Memory is in bytes, and 0 where the system would not say.
	Memory int64 `json:"memory"`
	// GPU names the graphics processor with the most memory, and is empty where there is none.
	GPU string `json:"gpu"`
	// GPUMemory is 0 where it is unknown, as it is for most built-in graphics.
	GPUMemory int64 `json:"gpuMemory"`
}

type gpu struct {
	name   string
	memory int64
}

// Memory is the machine's memory in bytes, or 0. Unlike Detect, it never starts a program.
func Memory() int64 {
	memory, err := mem.VirtualMemory()
	if err != nil {
		return 0
	}
	return int64(memory.Total)
}

// Detect looks at this machine.
func Detect() Machine {
	machine := Machine{Memory: Memory()}
	for _, found := range gpus() {
		if machine.GPU == "" || found.memory > machine.GPUMemory {
			machine.GPU, machine.GPUMemory = found.name, found.memory
		}
	}
	return machine
}

// String is a phrase for the user: "16 GB of memory and Radeon RX 7600".
func (m Machine) String() string {
	memory := fmt.Sprintf("%.0f GB of memory", math.Ceil(float64(m.Memory)/(1<<30)))
	if m.Memory == 0 {
		memory = "an unknown amount of memory"
	}
	if m.GPU == "" {
		return memory + " and no graphics card"
	}
	return memory + " and " + m.GPU
}
