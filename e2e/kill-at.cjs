// Preloaded with `--require`. Counts the moments before each call that changes the disk, in the middle of each write
// and after each rename, and kills the process at moment KILL_AT. With no KILL_AT it prints their number.
const fs = process.getBuiltinModule('node:fs')

let moments = 0
const isNow = () => ++moments === Number(process.env.KILL_AT)
const die = () => process.kill(process.pid, 'SIGKILL')

function watch(owner, names) {
  for (const name of names) {
    const original = owner[name].bind(owner)
    owner[name] = async (...args) => {
      if (isNow()) die()
      if (['writeFile', 'appendFile'].includes(name) && isNow()) {
        await original(...args.slice(0, -1), args.at(-1).slice(0, args.at(-1).length / 2))
        die()
      }
      const result = await original(...args)
      if (name === 'open') watch(result, ['writeFile', 'chmod', 'truncate'])
      if (name === 'rename' && isNow()) die()
      return result
    }
  }
}

/** The lock is taken and given back with these. A kill comes before or after each. */
function watchSync(names) {
  for (const name of names) {
    const original = fs[name]
    fs[name] = (...args) => {
      if (isNow()) die()
      const result = original(...args)
      if (isNow()) die()
      return result
    }
  }
}

watch(fs.promises, ['open', 'appendFile', 'rename', 'mkdir', 'rm', 'unlink'])
watchSync(['mkdirSync', 'writeFileSync', 'unlinkSync', 'rmdirSync'])
if (!process.env.KILL_AT) process.on('exit', () => fs.writeSync(2, String(moments)))
