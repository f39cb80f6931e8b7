const DAY = 24 * 60 * 60 * 1000

/** "Today 09:14", "Yesterday 17:40", "12 Dec 08:00" */
export function when(iso: string, { withSeconds = false } = {}): string {
  const [time, now] = [new Date(iso), new Date()]
  const clock = time.toLocaleTimeString('en-GB', {
    hour: '2-digit',
    minute: '2-digit',
    second: withSeconds ? '2-digit' : undefined,
  })
  if (time.toDateString() === now.toDateString()) return `Today ${clock}`
  if (time.toDateString() === new Date(now.getTime() - DAY).toDateString()) return `Yesterday ${clock}`
  const year = time.getFullYear() === now.getFullYear() ? undefined : 'numeric'
  return `${time.toLocaleDateString('en-GB', { day: 'numeric', month: 'short', year })} ${clock}`
}
