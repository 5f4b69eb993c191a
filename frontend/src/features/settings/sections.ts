import type { SettingsSection } from '$lib/navigation.svelte';
import type { Icon } from '$lib/ui';
import Blocks from '@lucide/svelte/icons/blocks';
import Brain from '@lucide/svelte/icons/brain';
import Cpu from '@lucide/svelte/icons/cpu';
import HeartPulse from '@lucide/svelte/icons/heart-pulse';
import Server from '@lucide/svelte/icons/server';
import ShieldCheck from '@lucide/svelte/icons/shield-check';
import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
import type { Component } from 'svelte';
import Capabilities from '../capabilities/Capabilities.svelte';
import Health from '../health/Health.svelte';
import Memory from '../memory/Memory.svelte';
import LocalModels from '../models/LocalModels.svelte';
import Safety from '../safety/Safety.svelte';
import Servers from '../servers/Servers.svelte';
import General from './General.svelte';

/** The sections of Settings, in order. The command palette lists them too. */
export const sections: { id: SettingsSection; label: string; icon: Icon; page: Component }[] = [
  { id: 'general', label: 'General', icon: SlidersHorizontal, page: General },
  { id: 'models', label: 'Models', icon: Cpu, page: LocalModels },
  { id: 'servers', label: 'Servers', icon: Server, page: Servers },
  { id: 'safety', label: 'Safety', icon: ShieldCheck, page: Safety },
  { id: 'capabilities', label: 'Capabilities', icon: Blocks, page: Capabilities },
  { id: 'memory', label: 'Memory', icon: Brain, page: Memory },
  { id: 'health', label: 'Health', icon: HeartPulse, page: Health },
];
