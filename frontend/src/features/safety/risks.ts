import type { Tone } from '$lib/ui';

const names: Record<string, string> = {
  read: 'Reads',
  write: 'Changes files',
  execute: 'Runs a program',
  destructive: 'Destructive',
  send: 'Leaves this computer',
  screen: 'Sees your screen',
  input: 'Uses mouse and keyboard',
};

/** How a core.Risk is shown. */
export function riskLook(risk: string): { name: string; tone: Tone } {
  return { name: names[risk] ?? risk, tone: risk === 'read' ? 'neutral' : risk === 'destructive' || risk === 'send' ? 'danger' : 'warning' };
}
