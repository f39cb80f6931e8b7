// Loaded into a Node for Windows before Foreword, since Wine sets the environment itself and gives no pipes.
/* eslint-disable @typescript-eslint/no-require-imports -- `node -r` takes only CommonJS */
const { closeSync, existsSync, openSync, writeFileSync } = require('node:fs')
const { join } = require('node:path')
const { isMainThread } = require('node:worker_threads')

const { root, hold, addressFile } = JSON.parse(process.env.FOREWORD_SCENE)
// The home folder is spelled otherwise on the disk.
process.env.USERPROFILE = process.env.HOME = join(root, 'HOME')
process.env.FOREWORD_DATA_DIR = join(root, 'data')

// Windows treats an open file alike, whichever process has it. This one is let go after the first refused rename.
if (hold) {
  const handle = openSync(hold.path, 'r')
  const promises = require('node:fs/promises')
  const { rename } = promises
  promises.rename = (from, to) =>
    rename(from, to).catch((error) => {
      if (!hold.isForGood) closeSync(handle)
      throw error
    })
}

// `foreword serve` puts its address in a file, and ends when that is removed.
if (addressFile && isMainThread) {
  const file = join(root, addressFile)
  process.stdout.write = (line) => {
    writeFileSync(file, line)
    setInterval(() => existsSync(file) || process.exit(), 50)
    return true
  }
}
