// The only use of the network: a fetch, by the user's own git, into a bare repository that is deleted afterwards.
import { mkdir, mkdtemp, readdir, rm, stat } from 'node:fs/promises'
import path from 'node:path'
import { InputError, PROTOCOLS, sourceName, withoutLogins, type GitSource, type Machine } from '../../../core'
import type { Caller } from '../../../shared/api'
import { Git, type GitResult } from './run'

export interface Limits {
  /** Without a word from git. */
  silentSeconds: number
  /** For one step. */
  seconds: number
  mebibytes: number
}

export const LIMITS: Limits = { silentSeconds: 60, seconds: 600, mebibytes: 256 }
const WATCH_MILLISECONDS = 100
const DAY_MILLISECONDS = 86_400_000
const REF = 'refs/download'
// A credential helper and an ssh agent still answer. Whatever would ask a person fails instead.
const NO_PROMPTS = { GIT_ASKPASS: '', SSH_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' }

const ADVICE: [RegExp, string][] = [
  [
    /Host key verification failed/,
    'Its host key is not known yet. Connect once with `ssh` in a terminal to accept it.',
  ],
  [/Permission denied \(/, 'It did not accept your SSH key. Add the key to your ssh agent with `ssh-add`.'],
  [
    /could not read (Username|Password)|Authentication failed/,
    'It is private, or does not exist. Foreword asks for no password: sign in with git’s credential helper, or use an SSH address.',
  ],
  [/couldn't find remote ref HEAD/, 'The repository is empty.'],
  [/couldn't find remote ref|not our ref/, 'It has no such branch, tag or commit.'],
  [/unable to connect|Failed to connect|Connection refused/, 'The server cannot be reached.'],
  [/early EOF|unexpected disconnect|RPC failed/, 'The connection broke off midway. Try again.'],
]

export interface DownloadOptions {
  cache: string
  env: Machine['env']
  caller: Caller
  limits?: Limits
}

export async function withDownload<Result>(
  source: GitSource,
  options: DownloadOptions,
  work: (download: Download) => Promise<Result>,
): Promise<Result> {
  await mkdir(options.cache, { recursive: true, mode: 0o700 })
  await removeLeftovers(options.cache)
  const folder = await mkdtemp(path.join(options.cache, 'git-'))
  try {
    const download = new Download(source, folder, options)
    await download.output(['init', '--bare', '--quiet', '--template='])
    return await work(download)
  } finally {
    await remove(folder)
  }
}

const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 5 })

/** Of a process that was killed. */
async function removeLeftovers(cache: string): Promise<void> {
  for (const at of (await readdir(cache)).map((name) => path.join(cache, name))) {
    const { mtimeMs = Infinity } = (await stat(at).catch(() => undefined)) ?? {}
    if (Date.now() - mtimeMs > DAY_MILLISECONDS) await remove(at)
  }
}

/** Git renames and removes its files as it goes. */
async function bytesIn(folder: string): Promise<number> {
  let bytes = 0
  for (const name of await readdir(folder).catch(() => [])) {
    const entry = await stat(path.join(folder, name)).catch(() => undefined)
    bytes += entry?.isDirectory() ? await bytesIn(path.join(folder, name)) : (entry?.size ?? 0)
  }
  return bytes
}

export class Download {
  readonly name: string
  private readonly git: Git

  constructor(
    private readonly source: GitSource,
    private readonly folder: string,
    private readonly options: DownloadOptions,
  ) {
    this.name = sourceName(source)
    this.git = new Git({ folder, env: { ...options.env, ...NO_PROMPTS }, protocols: PROTOCOLS })
  }

  /** The names of its branches and tags. */
  async refs(): Promise<string[]> {
    const lines = await this.remote(['ls-remote', '--heads', '--tags', '--refs'], [])
    return [...lines.toString().matchAll(/\trefs\/(?:heads|tags)\/(.+)/g)].map(([, name = '']) => name)
  }

  /** Fetches that many commits of a branch, a tag or a commit, and returns the id of the last. */
  async fetch(ref = 'HEAD', depth = 1): Promise<string> {
    const flags = ['--progress', '--no-tags', '--no-recurse-submodules', `--depth=${depth}`]
    // Kept as one pack, whose size is that of the download.
    await this.remote(['-c', 'fetch.unpackLimit=1', 'fetch', ...flags], [`+${ref}:${REF}`])
    return (await this.output(['rev-parse', '--verify', `${REF}^{commit}`])).toString().trim()
  }

  private remote(command: readonly string[], refs: readonly string[]): Promise<Buffer> {
    this.options.caller.progress({ what: `Downloading ${this.name}`, done: 0, total: 0 })
    // So that git gives up by itself, should Foreword be killed first.
    const patience = ['-c', 'http.lowSpeedLimit=1', '-c', `http.lowSpeedTime=${LIMITS.silentSeconds * 2}`]
    return this.output([...patience, ...command, '--', this.source.privateUrl ?? this.source.url, ...refs])
  }

  /** What a command prints. It is stopped, with all that it started, at a limit or when the caller cancels. */
  async output(args: readonly string[], { input = '', maxBytes = 64 * 2 ** 20 } = {}): Promise<Buffer> {
    const { caller, limits = LIMITS } = this.options
    caller.signal.throwIfAborted()
    const stopper = new AbortController()
    const cancel = (): void => stopper.abort(caller.signal.reason)
    const stop = (why: string): void => stopper.abort(this.failure(why))
    const started = performance.now()
    let [heard, size] = [started, 0]
    const checkSize = async (): Promise<void> => {
      const now = await bytesIn(this.folder)
      if (now !== size) [heard, size] = [performance.now(), now]
      if (size > limits.mebibytes * 2 ** 20)
        stop(`It is larger than ${limits.mebibytes} MiB. Clone it yourself, and add its skills from that folder.`)
    }
    const timer = setInterval(() => {
      void checkSize()
      const now = performance.now()
      if (now - heard > limits.silentSeconds * 1000) stop(`It has not answered for ${limits.silentSeconds} seconds.`)
      if (now - started > limits.seconds * 1000) stop(`It takes more than ${limits.seconds} seconds.`)
    }, WATCH_MILLISECONDS)
    const onErrors = (text: string): void => {
      heard = performance.now()
      const [, done, total] = [...text.matchAll(/Receiving objects: +\d+% \((\d+)\/(\d+)\)/g)].at(-1) ?? []
      if (total) caller.progress({ what: `Downloading ${this.name}`, done: Number(done), total: Number(total) })
    }
    caller.signal.addEventListener('abort', cancel)
    try {
      // Named outright, which `safe.bareRepository` may demand.
      const line = ['--git-dir=.', ...args]
      const result = await this.git.attemptAsync(line, { signal: stopper.signal, input, maxBytes, onErrors })
      await checkSize()
      stopper.signal.throwIfAborted()
      if (result.status !== 0) throw this.failure(this.causeOf(result))
      return result.output
    } finally {
      clearInterval(timer)
      caller.signal.removeEventListener('abort', cancel)
    }
  }

  private failure(why: string): InputError {
    return new InputError(`${this.name} could not be downloaded. ${why}`)
  }

  private causeOf({ errors, status }: GitResult): string {
    const advice = ADVICE.find(([sign]) => sign.test(errors))?.[1]
    if (advice) return advice
    const said = /^(?:fatal|error|ssh): (.*?)\.?\r?$/m.exec(errors)?.[1] ?? `it ended with status ${status}`
    // A server may repeat what it was sent.
    const { username = '', password = '' } = this.source.privateUrl ? new URL(this.source.privateUrl) : {}
    const secret = password || username
    const safe = withoutLogins(said)
    return `Git says: ${(secret ? safe.replaceAll(secret, '…') : safe).slice(0, 300)}.`
  }
}
