import { onTestFinished } from 'vitest'
import { Sandbox } from '../../conformance/suite.mjs'

/** Real files in a temporary folder, removed when the test ends. */
export function sandboxWith(files = {}) {
  const sandbox = new Sandbox({ files })
  onTestFinished(() => sandbox.remove())
  return sandbox
}
