// Fakes of other systems, over this one's real files. Each lasts until the test ends.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { basename, dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'

/** Puts `wrap(original)` in the place of one of Node's functions. */
export function wrapping(owner, name, wrap) {
  const original = owner[name]
  owner[name] = wrap(original)
  syncBuiltinESMExports()
  onTestFinished(() => {
    owner[name] = original
    syncBuiltinESMExports()
  })
}

export function actAs(platform) {
  const real = process.platform
  Object.defineProperty(process, 'platform', { value: platform })
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: real }))
}

/** Below `root`, a name is found in any letter case and with its accents in either form, and keeps its own spelling. */
export function ignoreCaseIn(root, shortNames = {}) {
  const { readdirSync } = fs
  const fold = (name) => name.toLowerCase().normalize()
  function find(at) {
    if (typeof at !== 'string' || !at.startsWith(`${root}/`)) return at
    const [folder, name] = [find(dirname(at)), shortNames[basename(at)] ?? basename(at)]
    try {
      return join(folder, readdirSync(folder).find((each) => fold(each) === fold(name)) ?? name)
    } catch {
      return join(folder, name)
    }
  }
  const finding = (owner, name, ...places) =>
    wrapping(
      owner,
      name,
      (original) =>
        (...args) =>
          original(...args.map((each, index) => (places.includes(index) ? find(each) : each))),
    )
  for (const name of ['lstat', 'stat', 'open', 'opendir', 'readdir', 'readlink', 'access', 'exists'])
    finding(fs, `${name}Sync`, 0)
  for (const name of ['open', 'mkdir', 'rmdir', 'rm', 'unlink', 'chmod']) finding(fs.promises, name, 0)
  finding(fs.promises, 'rename', 0, 1)
  finding(fs.promises, 'symlink', 1)
  // Linux's own gives a name back as it was asked for, but Foreword does not ask it.
  finding(fs.realpathSync, 'native', 0)
}
