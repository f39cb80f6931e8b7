import { onTestFinished } from 'vitest'
import { Sandbox } from '../../conformance/suite.mjs'

/** Real files in a temporary folder, removed when the test ends. */
export function sandboxWith(files = {}, tree = {}) {
  const sandbox = new Sandbox({ ...tree, files })
  onTestFinished(() => sandbox.remove())
  return sandbox
}
