import type { Component } from 'svelte';

/** An icon from `@lucide/svelte/icons/NAME`. */
export type Icon = Component<{ size?: number; strokeWidth?: number }>;

/** A labelled thing to do: a button or a menu item. */
export interface Action {
  label: string;
  run: () => unknown;
  icon?: Icon;
  danger?: boolean;
  disabled?: boolean;
}

export type Tone = 'neutral' | 'accent' | 'ok' | 'warning' | 'danger';
