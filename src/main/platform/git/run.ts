// The one place where the user's own git is run. Give it plumbing commands only, with `--end-of-options` or `--`
// before outside text, and none that compares or writes the working tree: those run a repository's filters.
import { spawn, spawnSync } from 'node:child_process'
import { accessSync, constants } from 'node:fs'
import path from 'node:path'
import { InputError, type Machine } from '../../../core'

const MAX_OUTPUT_BYTES = 1024 ** 3
const MAX_ERROR_LENGTH = 20_000

// Settings on the command line beat a repository's own, and reach the gits that git starts.
const SETTINGS = [
  // Not `false`, which git before 2.36 takes for the name of a program.
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  'core.alternateRefsCommand=',
  'submodule.recurse=false',
  'fetch.recurseSubmodules=false',
  'gc.auto=0',
  'maintenance.auto=false',
]

/** What git sets for a hook, to say which repository and index it is about. */
const OF_ONE_REPOSITORY =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|PREFIX|SHALLOW_FILE|GRAFT_FILE)$/i

export interface GitOptions {
  /** The top of a checkout, or a bare repository. */
  folder: string
  env: Machine['env']
  /** Foreword was started in this repository, so `GIT_INDEX_FILE` and the like are about it. */
  isCurrent?: boolean
  /** The transports that it may use, such as `https`. None, if not given. */
  protocols?: readonly string[]
}

export interface GitResult {
  status: number
  output: Buffer
  errors: string
}

interface AsyncOptions {
  signal?: AbortSignal
  input?: string
  maxBytes?: number
  onErrors?: (text: string) => void
}

export class Git {
  private readonly program: string
  private readonly env: NodeJS.ProcessEnv
  readonly folder: string

  constructor({ folder, env, isCurrent, protocols = [] }: GitOptions) {
    this.folder = folder
    this.program = findGit(env)
    this.env = {
      ...Object.fromEntries(Object.entries(env).filter(([name]) => isCurrent || !OF_ONE_REPOSITORY.test(name))),
      // This list beats every `protocol.*.allow`, and stops a lazy fetch in a git too old for the next line.
      GIT_ALLOW_PROTOCOL: protocols.join(':') || 'none',
      GIT_NO_LAZY_FETCH: '1',
      GIT_OPTIONAL_LOCKS: '0',
      GIT_TERMINAL_PROMPT: '0',
      // Its errors are told apart by their words.
      LC_ALL: 'C',
    }
  }

  /** What it prints. Throws if it fails. */
  output(args: readonly string[], input?: string): Buffer {
    const result = this.attempt(args, input)
    if (result.status !== 0) throw this.failure(result)
    return result.output
  }

  /** For a command whose failure is an answer. */
  attempt(args: readonly string[], input?: string): GitResult {
    const { status, stdout, stderr, error } = spawnSync(this.program, this.line(args), { ...this.options(), input })
    if (status === null) throw new InputError(`Git could not be run: ${error?.message ?? 'it was stopped'}.`)
    return { status, output: stdout, errors: stderr.toString() }
  }

  /**
   * The same for a command that reaches another machine. It has no terminal, so nothing that it starts can ask a
   * question there, and all of those are stopped with it.
   */
  attemptAsync(args: readonly string[], options: AsyncOptions = {}): Promise<GitResult> {
    const { signal, input, maxBytes = MAX_OUTPUT_BYTES, onErrors } = options
    return new Promise((resolve, reject) => {
      const child = spawn(this.program, this.line(args), { ...this.options(), detached: process.platform !== 'win32' })
      const chunks: Buffer[] = []
      let [bytes, errors] = [0, '']
      let stopped: Error | undefined
      function stop(why: Error): void {
        if (!stopped && child.pid !== undefined) killTree(child.pid)
        stopped ??= why
        // A helper that has left the group may still hold these open.
        for (const stream of [child.stdout, child.stderr]) stream.destroy()
      }
      const abort = (): void => stop(signal?.reason as Error)
      signal?.addEventListener('abort', abort)
      child.stdout.on('data', (chunk: Buffer) => {
        chunks.push(chunk)
        if ((bytes += chunk.length) > maxBytes) stop(new InputError('The repository holds too many files to list.'))
      })
      child.stderr.setEncoding('utf8').on('data', (text: string) => {
        errors = (errors + text).slice(-MAX_ERROR_LENGTH)
        onErrors?.(text)
      })
      child.on('error', (error) => reject(new InputError(`Git could not be run: ${error.message}.`)))
      child.on('close', (status) => {
        signal?.removeEventListener('abort', abort)
        if (stopped) reject(stopped)
        else resolve({ status: status ?? 1, output: Buffer.concat(chunks), errors })
      })
      // If git ends before it has read this, its status says why.
      child.stdin.on('error', () => undefined).end(input)
    })
  }

  /** One line that says what went wrong, and what to do where that is known. */
  failure({ errors, status }: GitResult): InputError {
    const { folder } = this
    if (/dubious ownership|unsafe repository/.test(errors))
      return new InputError(
        `Git does not trust ${folder}, which another user owns. If you do, run \`git config --global --add safe.directory ${folder}\`.`,
      )
    if (/not a git repository/.test(errors)) return notARepository(folder)
    if (/promisor|lazy fetch/.test(errors)) return lacksObjects(folder)
    const said = /^(?:fatal|error): (.*?)\.?$/m.exec(errors)?.[1] ?? `it ended with status ${status}`
    return new InputError(`Git failed in ${folder}: ${said}.`)
  }

  private line(args: readonly string[]): string[] {
    return ['--no-pager', ...SETTINGS.flatMap((setting) => ['-c', setting]), '-C', this.folder, ...args]
  }

  private options(): { cwd: string; env: NodeJS.ProcessEnv; maxBuffer: number; windowsHide: boolean } {
    return { cwd: path.dirname(this.program), env: this.env, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true }
  }
}

export const notARepository = (folder: string): InputError =>
  new InputError(`${folder} is not in a git repository. Start in one, or run \`git init\` there.`)

export const lacksObjects = (folder: string): InputError =>
  new InputError(
    `The clone in ${folder} lacks files of that revision, and Foreword fetches nothing. Run \`git fetch --refetch --no-filter\`, or clone without \`--filter\`.`,
  )

function killTree(pid: number): void {
  const taskkill = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe')
  try {
    if (process.platform === 'win32') spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true })
    else process.kill(-pid, 'SIGKILL')
  } catch {
    // It has just ended.
  }
}

/** By its full path: Windows, and a relative entry of PATH, would find a `git` that lies in the repository. */
function findGit(env: Machine['env']): string {
  const folders = Object.entries(env).find(([name]) => name.toUpperCase() === 'PATH')?.[1] ?? ''
  for (const folder of folders.split(path.delimiter).filter((each) => path.isAbsolute(each))) {
    const program = path.join(folder, process.platform === 'win32' ? 'git.exe' : 'git')
    try {
      accessSync(program, constants.X_OK)
      return program
    } catch {
      // It may be in the next folder.
    }
  }
  throw new InputError('This needs git, which is not on your PATH. Install it from https://git-scm.com.')
}
