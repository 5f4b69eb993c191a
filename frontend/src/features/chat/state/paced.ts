import { flushSync } from 'svelte';

/**
 * Makes a function that collects items and hands them on together. It then rests for as long as drawing them took,
 * so a slow computer draws a fast answer less often, and neither falls behind nor keeps Stop waiting.
 */
export function paced<T>(handle: (item: T) => void): (items: T[]) => void {
  let waiting: T[] = [];
  let rest = 0;

  function draw(): void {
    const [items, began] = [waiting, performance.now()];
    waiting = [];
    flushSync(() => items.forEach(handle));
    // Reading a size makes the layout happen now, where it is counted.
    void document.body.offsetHeight;
    rest = performance.now() - began;
  }

  return (items) => {
    if (waiting.length === 0) setTimeout(draw, rest);
    waiting = waiting.concat(items);
  };
}
