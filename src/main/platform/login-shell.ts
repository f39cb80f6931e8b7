import { spawn } from 'node:child_process'
import { userInfo } from 'node:os'
import path from 'node:path'
import type { Host } from './host'

type Variables = Host['env']

const TIMEOUT_MILLISECONDS = 10_000
const [BEGIN, END] = ['FOREWORD_ENV_BEGIN', 'FOREWORD_ENV_END']
// One program with one quoted argument, which Nushell, fish and csh read as the POSIX shells do.
const PRINT_VARIABLES = `/bin/sh -c 'printf ${BEGIN}; /usr/bin/env -0; printf ${END}'`
// Oh My Zsh would otherwise ask about an update, or start tmux.
const QUIET = { DISABLE_AUTO_UPDATE: 'true', ZSH_TMUX_AUTOSTARTED: 'true', ZSH_TMUX_AUTOSTART: 'false' }
const USUAL_SHELL = process.platform === 'darwin' ? '/bin/zsh' : '/bin/bash'

/**
 * The environment with the login shell's variables added, which an app started from a launcher lacks.
 * What the app was started with wins, because that is what a terminal passed on.
 */
export async function withLoginShell(own: Variables, timeout = TIMEOUT_MILLISECONDS): Promise<Variables> {
  const chosen = own.SHELL || userInfo().shell || USUAL_SHELL
  for (const shell of new Set([chosen, USUAL_SHELL])) {
    const found = await variablesOf(shell, own, timeout)
    if (found) return { ...found, ...own, PATH: [own.PATH, found.PATH].filter(Boolean).join(path.delimiter) }
  }
  throw new Error(`${chosen} did not print its variables.`)
}

/** Undefined if the shell cannot be started, or ends without printing them. Rejects if it takes too long. */
function variablesOf(shell: string, own: Variables, timeout: number): Promise<Variables | undefined> {
  // csh takes `-l` only by itself.
  const flags = /^t?csh$/.test(path.basename(shell)) ? ['-i', '-c'] : ['-l', '-i', '-c']
  // With no input and no terminal, a prompt in a start-up file gets its answer at once.
  const child = spawn(shell, [...flags, PRINT_VARIABLES], {
    env: { ...own, ...QUIET },
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  })
  function kill(): void {
    try {
      // The whole group, and not by SIGTERM, which an interactive shell ignores.
      if (child.pid) process.kill(-child.pid, 'SIGKILL')
    } catch {
      // It has just ended.
    }
  }
  process.once('exit', kill)

  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      kill()
      child.stdout.destroy()
      reject(new Error(`${shell} did not start within ${timeout / 1000} seconds.`))
    }, timeout)
    function finish(): void {
      clearTimeout(timer)
      process.off('exit', kill)
      resolve(undefined)
    }
    let output = ''
    child.stdout.setEncoding('utf8').on('data', (more: string) => {
      // A start-up file may print without end.
      output = (output.includes(BEGIN) ? output : output.slice(-BEGIN.length)) + more
      if (!output.includes(`\0${END}`)) return
      resolve(parse(output))
      // A program that the shell left running may hold the pipe open.
      child.stdout.destroy()
    })
    child.on('error', finish).on('close', finish)
  })
}

function parse(output: string): Variables {
  const lines = output.slice(output.indexOf(BEGIN) + BEGIN.length, output.indexOf(`\0${END}`)).split('\0')
  return Object.fromEntries(lines.map((line) => [line.slice(0, line.indexOf('=')), line.slice(line.indexOf('=') + 1)]))
}
