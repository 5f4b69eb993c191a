package hardware

import (
	"strings"

	"golang.org/x/sys/windows/registry"
)

const displayAdapters = `SYSTEM\CurrentControlSet\Control\Class\{4d36e968-e325-11ce-bfc1-08002be10318}`

func gpus() []gpu {
	class, err := registry.OpenKey(registry.LOCAL_MACHINE, displayAdapters, registry.ENUMERATE_SUB_KEYS)
	if err != nil {
		return nil
	}
	defer class.Close()
	var found []gpu
	adapters, _ := class.ReadSubKeyNames(0)
	for _, adapter := range adapters {
		key, err := registry.OpenKey(class, adapter, registry.QUERY_VALUE)
		if err != nil {
			continue
		}
		name, _, _ := key.GetStringValue("DriverDesc")
		memory, _, _ := key.GetIntegerValue("HardwareInformation.qwMemorySize")
		_ = key.Close()
		// Remote desktops and virtual machines list adapters that cannot compute.
		for _, maker := range []string{"NVIDIA", "AMD", "Radeon", "Intel"} {
			if strings.Contains(name, maker) {
				found = append(found, gpu{name, int64(memory)})
				break
			}
		}
	}
	return found
}
