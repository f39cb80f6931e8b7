// What an Electron app's processes use, read from /proc. Linux only.
import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'

async function processesOf(electron) {
  return electron.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid))
}

const sum = (values) => values.reduce((total, value) => total + value, 0)

/** Proportional set size, so that shared pages count once. */
export async function megabytesOf(electron) {
  const sizes = (await processesOf(electron)).map((pid) =>
    /^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8')),
  )
  return sum(sizes.map((match) => Number(match[1]))) / 1024
}

/** How many folders the main process and its worker watch. */
export async function watchesOf(electron) {
  const folder = `/proc/${await electron.evaluate(() => process.pid)}/fdinfo`
  const lines = spawnSync('grep', ['-rhs', '^inotify', folder], { encoding: 'utf8', maxBuffer: 2 ** 28 }).stdout
  return lines.split('\n').length - 1
}

/** The milliseconds of CPU time that all threads use while the given time passes. */
export async function cpuOver(electron, milliseconds) {
  const pids = await processesOf(electron)
  const used = () =>
    sum(
      pids.flatMap((pid) =>
        readdirSync(`/proc/${pid}/task`).map(
          (task) => parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8')) / 1e6,
        ),
      ),
    )
  const before = used()
  await new Promise((resolve) => setTimeout(resolve, milliseconds))
  return Math.max(0, used() - before)
}
