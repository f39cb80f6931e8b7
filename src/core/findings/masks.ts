import { sha256 } from '../text/slow-to-load'
import { masked, secretsOf } from './secrets'
import { MAX_SCANNED_LENGTH } from './texts'

/** Tells one credential from another, and gives away nothing of it. */
export function fingerprintOf(secret: string): string {
  return sha256(secret.replaceAll('\r\n', '\n')).slice(0, 12)
}

/** A text to show, with each credential cut short. Two that differ still differ. */
export function withSecretsMasked(text: string): string {
  let [shown, done] = ['', 0]
  for (const { from, to } of secretsOf(text.slice(0, MAX_SCANNED_LENGTH))) {
    const secret = text.slice(from, to)
    shown += `${text.slice(done, from)}${masked(secret)}[hidden ${fingerprintOf(secret).slice(0, 4)}]`
    done = to
  }
  return shown + text.slice(done)
}
