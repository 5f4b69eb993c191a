/** Groups items, which come latest first, under "Today", "Yesterday", "Previous 7 days", and then by month. */
export function byDate<T extends { updated: number }>(items: T[], now: Date): { label: string; items: T[] }[] {
  // By the calendar, since a day with a change of the clocks does not have 24 hours.
  const midnight = (daysAgo: number): number => new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo).getTime();
  const recent: [string, number][] = [['Today', midnight(0)], ['Yesterday', midnight(1)], ['Previous 7 days', midnight(7)]];
  const month = new Intl.DateTimeFormat('en', { month: 'long', year: 'numeric' });

  const groups: { label: string; items: T[] }[] = [];
  for (const item of items) {
    const label = recent.find(([, start]) => item.updated >= start)?.[0] ?? month.format(item.updated);
    if (groups.at(-1)?.label !== label) groups.push({ label, items: [] });
    groups.at(-1)?.items.push(item);
  }
  return groups;
}
