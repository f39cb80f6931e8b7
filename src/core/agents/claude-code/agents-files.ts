// AGENTS.md comes through a built-in plugin, which keeps its own count of what it has loaded.
import type { Run } from '../../agent-kit/run'
import { passOver, type Entry, type Loader } from './loader'
import { settingsOf } from './settings'

export class AgentsFiles {
  private readonly run: Run
  private readonly paths = new Set<string>()
  private readonly pathsByText = new Map<string, string>()

  /** `held` is what the model has by other means, which an AGENTS file does not repeat. */
  constructor(
    private readonly loader: Loader,
    private readonly held: readonly Entry[],
  ) {
    this.run = loader.run
    for (const { shown, kind, state, text, file } of held) {
      this.paths.add(shown)
      if (state === 'sent' && (kind === 'project' || kind === 'local'))
        this.pathsByText.set(text.value.trim(), file.path)
    }
  }

  /** `claudeFile` is one that takes the place of these, unless the mode says otherwise. */
  load(paths: readonly string[], claudeFile: string | undefined): Entry[] {
    const { run } = this
    const settings = settingsOf(run)
    if (settings.mode === 'claude-md' || settings.mode === 'managed-only') {
      passOver(run, paths, settings.leftOutByMode)
      return []
    }
    if (settings.mode === 'claude-md-or-agents-md' && claudeFile !== undefined) {
      for (const at of paths) if (run.files.isPresent(at)) this.noteHidden(at, claudeFile)
      return []
    }
    return paths.flatMap((at) => this.loader.load(at, 'project')).filter((entry) => this.isNew(entry))
  }

  private noteHidden(at: string, claudeFile: string): void {
    const { run } = this
    const real = run.files.realPath(at)
    const sent = this.held.flatMap(({ state, file }) => (state === 'sent' ? file.path : []))
    const twin = [claudeFile, ...sent].find((each) => run.files.realPath(each) === real && each !== at)
    if (twin !== undefined) return run.duplicate(at, twin)
    const rule =
      'Claude Code reads `AGENTS.md` only if there is no CLAUDE file, unless `instructionFiles` is `claude-md-and-agents-md`.'
    run.hidden(at, claudeFile, rule)
  }

  private isNew({ shown, text, file }: Entry): boolean {
    if (this.paths.has(shown)) return false
    const twin = this.pathsByText.get(text.value.trim())
    if (twin !== undefined) this.run.duplicate(file.path, twin)
    return twin === undefined
  }
}
