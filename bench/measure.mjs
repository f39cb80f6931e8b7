import { spawnSync } from 'node:child_process'

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))]
}

export const median = (values) => percentile(values, 0.5)

/** The median milliseconds of each command. They take turns, so that a slow spell of the machine hits all alike. */
export function timeCommands(commands, { env, rounds }) {
  const times = commands.map(() => [])
  for (let round = -1; round < rounds; round++) {
    commands.forEach(([program, ...args], index) => {
      const start = performance.now()
      const { status, stderr, error } = spawnSync(program, args, { env, maxBuffer: 2 ** 30 })
      if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed: ${error ?? stderr}`)
      if (round >= 0) times[index].push(performance.now() - start)
    })
  }
  return times.map(median)
}

/** `max` is in the figure's own unit; `maxRatio` is a multiple of the baseline. */
export function report(what, value, { unit = 'ms', baseline, max, maxRatio }) {
  const figure = (amount) => `${amount.toFixed(amount < 100 ? 1 : 0)} ${unit}`
  const ratio = baseline && value / baseline.value
  const parts = [figure(value), baseline && `${baseline.name}: ${figure(baseline.value)}`]
  if (maxRatio) parts.push(`${ratio.toFixed(2)}× of at most ${maxRatio}×`, ratio <= maxRatio ? 'met' : 'MISSED')
  else if (max !== undefined) parts.push(`at most ${figure(max)}`, value <= max ? 'met' : 'MISSED')
  console.log(`  ${what}: ${parts.filter(Boolean).join(' | ')}`)
}
