import { setTimeout } from 'node:timers/promises'

// About two seconds in all.
const PAUSES_MILLISECONDS = [5, 10, 25, 50, 100, 200, 300, 400, 500, 500]

/** Windows refuses to replace or remove a file that any program has open, with the codes of a lack of permission. */
export function mayBeHeld(error: unknown): boolean {
  const { code = '' } = error as NodeJS.ErrnoException
  return process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(code)
}

/** Tries again, briefly, while another program holds the file: a virus scanner, or a second Foreword. */
export async function retryWhileHeld<Result>(attempt: () => Result | Promise<Result>): Promise<Result> {
  for (const pause of PAUSES_MILLISECONDS) {
    try {
      return await attempt()
    } catch (error) {
      if (!mayBeHeld(error)) throw error
    }
    await setTimeout(pause)
  }
  return attempt()
}
