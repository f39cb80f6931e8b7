// Trouble for the packaged app to run into. Limits are set in a namespace of its own, so the machine is not touched.
import { spawnSync } from 'node:child_process'
import { chmodSync } from 'node:fs'

export const canConfine = () => spawnSync('unshare', ['--map-root-user', '--mount', 'true']).status === 0

export const READ_ONLY_DATA = 'mount --bind -o ro "$FOREWORD_DATA_DIR" "$FOREWORD_DATA_DIR"'
export const FEW_WATCHES = 'echo 12 > /proc/sys/user/max_inotify_watches'

/** A program that starts the app under one of the limits above. */
export function confined(sandbox, limit) {
  const start = `${limit} && exec "$0" --no-sandbox "$@"`
  sandbox.write({
    confined: `#!/bin/sh\nexec unshare --map-root-user --mount sh -c '${start}' '${process.env.FOREWORD_APP}' "$@"\n`,
  })
  chmodSync(sandbox.path('confined'), 0o755)
  return sandbox.path('confined')
}

/** Ends the engine's thread, which is found by the next call that is sent to it. */
export async function crashEngine({ electron, page }) {
  await electron.evaluate(() => {
    const { prototype } = process.mainModule.require('node:worker_threads').Worker
    const { postMessage } = prototype
    prototype.postMessage = function () {
      prototype.postMessage = postMessage
      void this.terminate()
    }
  })
  await page.evaluate(() => window.foreword.call('projects.cancelFind', null))
}
