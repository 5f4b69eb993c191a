import { innerWidth } from 'svelte/reactivity/window';
import { nav } from '$lib/navigation.svelte';
import { settings } from '$lib/settings';

export const SIDEBAR = { least: 200, most: 440, usual: 264 };
const PANEL = { least: 320, most: 460 };
/** The narrowest conversation that still reads well. */
const MAIN_LEAST = 460;

const clamp = (value: number, { least, most }: { least: number; most: number }): number => Math.min(most, Math.max(least, value));

/** How the window's width is shared. What does not fit beside the main area floats over it. */
class Layout {
  /** The sidebar's width while it is being changed, ahead of the setting. */
  dragged = $state<number>();
  collapsed = $state(false);
  floatingOpen = $state(false);
  paletteOpen = $state(false);

  /** False on another screen, and while the first-run screen stands in for a new chat. */
  showsChat = $derived(nav.screen === 'chat' && (nav.conversation !== '' || settings.value?.setup.done === true));

  private width = $derived(innerWidth.current ?? 0);
  panelFloats = $derived(this.width < MAIN_LEAST + PANEL.least);
  panelWidth = $derived(clamp(Math.round(this.width * 0.33), PANEL));
  private spare = $derived(this.width - MAIN_LEAST - ((nav.source ?? nav.change) && !this.panelFloats ? this.panelWidth : 0));
  sidebarFloats = $derived(this.spare < SIDEBAR.usual);
  sidebarWidth = $derived(
    this.sidebarFloats ? SIDEBAR.usual : Math.min(this.spare, clamp(this.dragged ?? settings.value?.appearance.sidebar_width ?? SIDEBAR.usual, SIDEBAR)),
  );
  sidebarShown = $derived(this.sidebarFloats ? this.floatingOpen : !this.collapsed);

  toggleSidebar(): void {
    if (this.sidebarFloats) this.floatingOpen = !this.floatingOpen;
    else this.collapsed = !this.collapsed;
  }
}

export const layout = new Layout();
