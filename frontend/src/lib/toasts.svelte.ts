import type { Action } from './ui/types';

export interface ToastOptions {
  tone?: 'info' | 'error';
  detail?: string;
  action?: Action;
}

export interface ToastItem extends ToastOptions {
  id: number;
  message: string;
}

const SHOWN_MS = 5000;
const MOST = 3;

export const toasts = $state<ToastItem[]>([]);
let lastID = 0;

/** Shows a short message in a corner. An error stays until it is dismissed. */
export function toast(message: string, options: ToastOptions = {}): void {
  const id = ++lastID;
  const others = toasts.filter((item) => item.message !== message).slice(1 - MOST);
  toasts.splice(0, toasts.length, ...others, { id, message, ...options });
  if (options.tone !== 'error') setTimeout(() => dismissToast(id), SHOWN_MS);
}

export function dismissToast(id: number): void {
  const index = toasts.findIndex((item) => item.id === id);
  if (index >= 0) toasts.splice(index, 1);
}
